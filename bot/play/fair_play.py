"""Keeps the engine away from matches and rated puzzles that are under way, and current Dailies.

Positions are compared by their marks, however the grid is turned and with the sides either way.
"""

from collections.abc import Sequence
from datetime import UTC, timedelta
from functools import lru_cache

from bot import ai
from bot.ai.puzzles import shipped_problems
from bot.model import days
from bot.model.modes import Daily, Puzzle
from bot.model.refusals import Refusal, Why
from bot.play.services import Services
from bot.rules import Move, MoveError, Position, Side, history, read_record
from bot.rules.symmetry import SYMMETRIES, turned_move
from bot.store import daily, games, puzzles
from bot.store.games import Contest

_Marks = frozenset[tuple[Side, Move]]
_turned = lru_cache(maxsize=4096)(turned_move)

_OBJECTIONS = {Daily.mode: Why.HELPS_WITH_DAILY, Puzzle.mode: Why.HELPS_WITH_PUZZLE}
_FIRST_ZONE = timedelta(hours=14)
_SHORTEST_OF_ANOTHERS = 4
"""Strangers' games begin alike by chance."""
_MOVES_FOR_EACH_DIFFERENCE = {True: 3, False: 6}
"""By whether the game is the member's own. One changed move must not be a way round."""
_EXTRA_MOVES = 2
"""Nor must one that is added."""


async def require_unlike_any_contest(
    services: Services, position: Position, player_id: int, *, from_move: int = 0
) -> None:
    """Refuse a game that passes through or near a position where help would be unfair.

    Contests of fewer moves than `from_move` are left out, when only later positions are judged.
    """
    openings = await _current_openings(services, position.family)
    contests = await games.open_contests(services.db.reader, position.variant, player_id)
    contests += await _owed_puzzles(services, position, player_id)

    def objection() -> Why | None:
        likeness = _Likeness(position)
        if any(map(likeness.passes_through, openings)):
            return Why.HELPS_WITH_DAILY
        for contest in contests:
            if likeness.passes_near(contest, player_id, from_move):
                return _OBJECTIONS.get(contest.mode, Why.HELPS_WITH_MATCH)
        return None

    if why := await services.workers.quick(objection):
        raise Refusal(why)


class _Likeness:
    def __init__(self, position: Position) -> None:
        self._variant, self._history = position.variant, list(history(position))
        self._views: dict[int, list[_Marks]] = {}

    def passes_through(self, record: str) -> bool:
        return record.split()[0] == self._variant and not self._count_missing(*_read(record))

    def passes_near(self, contest: Contest, player_id: int, from_move: int) -> bool:
        try:
            moves, marks = _read(contest.record)
        except MoveError:
            return False  # The sweep reports it.
        is_own = player_id in contest.player_ids
        if moves < max(from_move, 1 if is_own else _SHORTEST_OF_ANOTHERS):
            return False
        # Any two full grids of 3×3 are fairly alike, and a puzzle can stay open for long.
        is_strict = is_own and contest.mode != Puzzle.mode
        return self._count_missing(moves, marks) <= moves // _MOVES_FOR_EACH_DIFFERENCE[is_strict]

    def _count_missing(self, moves: int, marks: _Marks) -> int:
        """The fewest of those marks that this game lacked, at about that many moves."""
        # The last square of a Quantum game can take a number by itself.
        reached = max(p.move_number for p in self._history if p.move_number <= moves)
        # Among so few marks, two more would make a likeness by chance.
        extra = _EXTRA_MOVES if moves >= _SHORTEST_OF_ANOTHERS else 0
        numbers = range(reached, reached + extra + 1)
        return min(len(marks - view) for number in numbers for view in self._views_at(number))

    def _views_at(self, number: int) -> Sequence[_Marks]:
        if number not in self._views:
            self._views[number] = [
                _marks(position, way, swapped=swapped)
                for position in self._history
                if position.move_number == number
                for way in SYMMETRIES
                for swapped in (False, True)
            ]
        return self._views[number]


async def _owed_puzzles(services: Services, position: Position, player_id: int) -> list[Contest]:
    """A puzzle that has expired comes back, and is still rated."""
    owed = await puzzles.owed_to(services.db.reader, player_id, position.family)
    problems = (shipped_problems(position.family).get(key) for key in owed)
    return [
        Contest(problem.record, Puzzle.mode, (player_id, None))
        for problem in problems
        if problem and problem.record.split()[0] == position.variant
    ]


async def _current_openings(services: Services, family: str) -> list[str]:
    now, openings = services.now(), []
    day = days.earliest_current(now)
    while day <= (now.astimezone(UTC) + _FIRST_ZONE).date():
        terms = await daily.terms(services.db.reader, family, day)
        openings.append(terms.opening if terms else ai.daily_opening(day, family).record)
        day += days.DAY
    return openings


def _read(record: str) -> tuple[int, _Marks]:
    position = read_record(record)
    return position.move_number, _marks(position)


def _marks(position: Position, way: int = 0, *, swapped: bool = False) -> _Marks:
    return frozenset(
        (side.other if swapped else side, _turned(move, position.size, way))
        for side, move in position.placed
    )
