"""Keeps the engine away from matches that are under way, and from Dailies that are still current.

Games are compared by who has played what, however the grid is turned and in any order of moves.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, timedelta
from functools import cache

from bot import ai
from bot.ai.symmetry import SYMMETRIES, turned
from bot.model import days
from bot.model.refusals import Refusal, Why
from bot.play.services import Services
from bot.rules import Position
from bot.store import daily, games
from bot.store.games import Contest

_Marks = frozenset[tuple[int, str]]

_FIRST_ZONE = timedelta(hours=14)
_SHORTEST_OF_ANOTHERS = 4
"""Strangers' games begin alike by chance."""
_MOVES_FOR_EACH_DIFFERENCE = {True: 3, False: 6}
"""By whether the game is the member's own. One changed move must not be a way round."""


async def require_unlike_any_contest(
    services: Services, position: Position, player_id: int, *, from_move: int = 0
) -> None:
    """Refuse a game that passes through or near a position where help would be unfair.

    Contests of fewer moves than `from_move` are left out, when only later positions are judged.
    """
    lacking = _counter_of_missing_moves(position)
    for opening in await _current_openings(services):
        variant, *moves = opening.split()
        if variant == position.variant and not lacking(moves):
            raise Refusal(Why.HELPS_WITH_DAILY)

    def is_alike(contest: Contest) -> bool:
        moves, is_own = contest.record.split()[1:], player_id in contest.player_ids
        is_judged = len(moves) >= max(from_move, 1 if is_own else _SHORTEST_OF_ANOTHERS)
        return is_judged and lacking(moves) <= len(moves) // _MOVES_FOR_EACH_DIFFERENCE[is_own]

    contests = await games.open_contests(services.db.reader, position.variant)
    if alike := await services.workers.quick(lambda: next(filter(is_alike, contests), None)):
        raise Refusal(Why.HELPS_WITH_DAILY if alike.is_daily else Why.HELPS_WITH_MATCH)


async def _current_openings(services: Services) -> list[str]:
    now, openings = services.now(), []
    day = days.earliest_current(now)
    while day <= (now.astimezone(UTC) + _FIRST_ZONE).date():
        terms = await daily.terms(services.db.reader, day)
        openings.append(terms.opening if terms else ai.daily_opening(day).record)
        day += days.DAY
    return openings


def _counter_of_missing_moves(position: Position) -> Callable[[Sequence[str]], int]:
    """Of another game's moves, how many this one had not played by the same point."""
    views = [
        [
            "-".join(map(str, sorted(turned(each, position.size, way) for each in move.squares)))
            for move in position.moves
        ]
        for way in SYMMETRIES
    ]

    @cache
    def marks_after(count: int) -> list[_Marks]:
        return [_marks(view[:count]) for view in views]

    def count_missing(moves: Sequence[str]) -> int:
        wanted = _marks(moves)
        return min(len(wanted - played) for played in marks_after(len(moves)))

    return count_missing


def _marks(moves: Sequence[str]) -> _Marks:
    return frozenset((number % 2, move) for number, move in enumerate(moves))
