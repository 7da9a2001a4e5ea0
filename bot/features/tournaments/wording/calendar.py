"""Words a server's list of tournaments, and today's for the announcement."""

from collections.abc import Sequence

from bot.features.tournaments.model.tournament import Stage, Tournament
from bot.features.tournaments.wording import labels
from bot.language import N_, NP_, _, pgettext
from bot.language.markup import (
    calendar_date,
    channel,
    clock_time,
    date_and_time,
    facts,
    lines,
)

NONE = N_("No tournament is planned. A manager can add one with `/tournament create`.")
SHOW_A_TABLE = NP_("menu", "Show a tournament")
RESUME_ONE = NP_("menu", "Resume a paused tournament")
WHICH_TO_CANCEL = NP_("menu", "Which tournament should be cancelled?")
RESUMED = N_("It is resumed, and next starts {start}.")


def page(tournaments: Sequence[Tournament]) -> str:
    return lines(_("### Tournaments"), *map(_line, tournaments))


def today(tournament: Tournament, *, is_named: bool) -> str:
    return "🏆 " + _("Today at {time}: {tournament}, in {channel}.").format(
        time=clock_time(tournament.starts_at),
        tournament=f"**{labels.title(tournament) if is_named else labels.kind(tournament)}**",
        channel=channel(tournament.channel_id),
    )


def _line(tournament: Tournament) -> str:
    when, state = calendar_date(tournament.starts_at), None
    if tournament.is_running:
        state = pgettext("a tournament", "running now")
    elif tournament.is_open:
        when = date_and_time(tournament.starts_at)
    elif tournament.is_paused:
        state = pgettext("a tournament", "paused")
    elif tournament.stage is Stage.CANCELLED:
        state = pgettext("a tournament", "cancelled")
    repeats = labels.repeats(tournament)
    title = f"**{labels.title(tournament)}**"
    return "- " + facts(title, when, repeats, state, channel(tournament.channel_id))
