"""Words a tournament's own message: its terms, its stage, its table and its games."""

from collections.abc import Iterator

from bot.chat.words import names
from bot.features.matches.model.match import Terms
from bot.features.matches.wording.terms import conditions
from bot.features.tournaments.model.tournament import Stage, Tournament
from bot.features.tournaments.model.view import TournamentView
from bot.features.tournaments.wording import labels, tables, typed_times
from bot.game.model.limits import PAGE_SIZE
from bot.language import N_, _, counted
from bot.language.families import wording
from bot.language.markup import (
    address,
    calendar_date,
    channel,
    clock_time,
    countdown,
    date_and_time,
    facts,
    lines,
    sentences,
    small,
)
from bot.rules import start

_ARENA_RULES = N_(
    "A win is 2 and a draw 1. Equal points go to fewer games played, then to more wins as O."
)
_LEAGUE_RULES = N_(
    "Everyone plays everyone in their group twice. A win is 2 and a draw 1. Equal points go to "
    "the games between those players, then to more wins as O."
)


def standings(shown: TournamentView, page: int = 0, viewer_id: int | None = None) -> str:
    """A league has a page for each group."""
    tournament = shown.tournament
    count = sum(len(group.contenders) for group in shown.groups) or len(shown.table)
    return lines(
        f"## {labels.title(tournament)}",
        facts(
            wording(start(tournament.variant)).title(),
            conditions(Terms(tournament.variant, tournament.pace), rated=False),
            labels.repeats(tournament),
            channel(tournament.channel_id) if viewer_id else None,
        ),
        _stage(shown),
        *(_group if shown.groups else _entrants)(shown, page, viewer_id),
        *(_games(shown) if tournament.is_open and not viewer_id else ()),
        small(
            facts(
                counted("{count} player", "{count} players", count),
                (_LEAGUE_RULES if tournament.is_league else _ARENA_RULES)(),
            )
        ),
    )


def _entrants(shown: TournamentView, page: int, viewer_id: int | None) -> Iterator[str]:
    on_page = shown.table[page * PAGE_SIZE :][:PAGE_SIZE]
    yield from (tables.entrant_row(shown, *row, viewer_id) for row in on_page)
    if viewer_id and (own := shown.row_of(viewer_id)) and own not in on_page:
        yield lines("…", tables.entrant_row(shown, *own, viewer_id))


def _group(shown: TournamentView, page: int, viewer_id: int | None) -> Iterator[str]:
    if len(shown.groups) > 1:
        yield f"**{tables.group_heading(shown, page)}**"
    yield from tables.group_rows(shown.groups[page], viewer_id)


def _games(shown: TournamentView) -> Iterator[str]:
    """A game in a thread is linked by that, because its board may be posted anew."""
    tournament = shown.tournament
    for game in shown.top_games:
        x, o = (names.name(shown.players[each]) for each in (game.x_id, game.o_id))
        board_id = game.message_id if game.channel_id == tournament.channel_id else None
        link = address(tournament.server_id, game.channel_id, board_id)
        yield "- " + facts(f"{x} – {o}", f"[{labels.WATCH()}](<{link}>)" if game.message_id else "")


def _stage(shown: TournamentView) -> str:
    tournament, count = shown.tournament, len(shown.games)
    if tournament.stage is Stage.CANCELLED:
        return _("**Cancelled.**")
    if tournament.stage is Stage.FINISHED:
        return _("**Finished.**")
    if shown.now < tournament.starts_at:
        return _to_come(shown)
    games = counted("{count} game is under way.", "{count} games are under way.", count)
    if tournament.is_league:
        return sentences(_last_date(tournament), games)
    if shown.now < tournament.ends_at:
        running = _("**Ends {end}.** Join or leave at any time.")
        return sentences(running.format(end=countdown(tournament.ends_at)), games if count else "")
    return sentences(_("**No more pairings.**"), games)


def _to_come(shown: TournamentView) -> str:
    tournament = shown.tournament
    starts, ends = tournament.starts_at, tournament.ends_at
    if tournament.is_league:
        when = _("**Starts {start},** and takes entries until then.")
        span = date_and_time(starts)
    else:
        when = _("**Starts {start}.** Join or leave at any time.")
        until = date_and_time(ends) if (ends - starts).days else clock_time(ends)
        span = f"{date_and_time(starts)} – {until}"
    in_the_server = typed_times.written(starts.astimezone(tournament.zone))
    return lines(
        when.format(start=countdown(starts)),
        span,
        small(_("In this server's time: {time}").format(time=f"`{in_the_server}`")),
        _last_date(tournament) if tournament.is_league else None,
        _("Tap **Ready** when you are here, and I'll pair you.") if shown.asks_ready else None,
    )


def _last_date(league: Tournament) -> str:
    return _("Any game that is not over by {date} counts as a draw.").format(
        date=f"{calendar_date(league.ends_at)} {clock_time(league.ends_at)}"
    )
