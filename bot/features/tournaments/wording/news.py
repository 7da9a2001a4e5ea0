"""Words what a tournament tells its players: its call, its start, a pause and its end."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from bot.chat.words import names
from bot.features.league.model.standings import PODIUM
from bot.features.league.wording.leaderboards import with_medal
from bot.features.tournaments.model.round_robin import Withdrawal
from bot.features.tournaments.model.tournament import Tournament
from bot.features.tournaments.model.view import TournamentView
from bot.features.tournaments.wording import labels, tables
from bot.game.model.game import Game
from bot.game.model.limits import PAGE_SIZE
from bot.game.model.seat import Player
from bot.language import N_, _, counted, series
from bot.language.markup import (
    calendar_date,
    countdown,
    facts,
    lines,
    small,
)
from bot.rules import Side

LEFT = N_("**You've left,** and won't be paired again. A game under way still counts.")
WITHDRAWN = N_("**You've left the league.**")
CANCELLED = N_("The tournament is cancelled. Games under way go on, and count for nothing in it.")
COSTS_OF_LEAVING = {
    Withdrawal.ANNULLED: N_(
        "Leave the league for good? You have played under half of your games, so none will count."
    ),
    Withdrawal.RESULTS_STAND: N_(
        "Leave the league for good? Your results stand, and you lose the games that are left."
    ),
}
_MOST_GROUPS_IN_FULL = 3


def joined(tournament: Tournament, now: datetime) -> str:
    if tournament.takes_as_ready(now):
        return _("**You're in.** I'll ping you for each game.")
    return _("**You're in.** I'll ping you ten minutes before the start, to tap **Ready**.")


def call(tournament: Tournament) -> str:
    return f"**{labels.title(tournament)}** {countdown(tournament.starts_at)}"


def started(shown: TournamentView) -> str:
    tournament = shown.tournament
    how = _("You can still join. If you joined earlier, tap **Ready** to be paired.")
    if tournament.is_league:
        how = _("I'll ping you for each of your games. You have up to four at once.")
    return lines(
        _("**{tournament} has started.**").format(tournament=labels.title(tournament)), how
    )


def paused(tournament: Tournament, players: Sequence[Player]) -> str:
    return _(
        "{name}: you are paused in {tournament}, as a game ended before you had played much of it. "
        "Tap **Ready** to be paired again."
    ).format(name=series(map(names.mention, players)), tournament=labels.title(tournament))


def withdrawn(league: Tournament, player: Player) -> str:
    return _(
        "{name}: you are withdrawn from {tournament}, as you lost two games on time without moving."
    ).format(name=names.mention(player), tournament=labels.title(league))


def podium(shown: TournamentView) -> str:
    tournament = shown.tournament
    rows = [tables.entrant_row(shown, *row) for row in shown.podium[:PAGE_SIZE]]
    rows += _groups_podiums(shown)
    return lines(
        _("## 🏆 {tournament} is over").format(tournament=labels.title(tournament)),
        *(rows or [_("Nobody in the standings has a point, so there is no winner.")]),
        _("Nobody has joined it three times in a row, so it is paused until a manager resumes it.")
        if tournament.is_paused
        else None,
    )


def last_win(game: Game) -> str:
    x, o = (names.of_side(game, side) for side in Side)
    return small(_("The winner's last win: {x} against {o}.").format(x=x, o=o))


def cancellation(tournament: Tournament, entrants: Sequence[Player]) -> str:
    return lines(
        f"## {labels.title(tournament)}", CANCELLED(), " ".join(map(names.mention, entrants))
    )


def trophies(won: Sequence[datetime]) -> str:
    count = counted("{count} tournament won", "{count} tournaments won", len(won))
    return facts(f"🏆 **{count}**", calendar_date(won[-1])) if won else ""


def _groups_podiums(shown: TournamentView) -> Iterator[str]:
    """With many groups, there is room only for a winner of each."""
    for index, group in enumerate(shown.groups):
        if not group.leaders:
            continue
        heading = f"**{tables.group_heading(shown, index)}**"
        if len(shown.groups) > _MOST_GROUPS_IN_FULL:
            first, *others = group.leaders
            yield with_medal(facts(heading, names.name(first), "…" if others else None), 1)
            continue
        if len(shown.groups) > 1:
            yield heading
        for placing, row in zip(group.table, tables.group_rows(group), strict=True):
            if placing.rank and placing.rank <= PODIUM and placing.points:
                yield row
