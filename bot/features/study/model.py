"""Describes a review, a game taken up from one, and a page of a member's history."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import ClassVar, NamedTuple

from bot.features.practice.model import Practice
from bot.game.model.game import Game
from bot.game.model.seat import Player
from bot.rules import Move, Position, Side, read_move

WAITING_STUDIES = 20
"""This many reviews and replays can be waiting, over the whole bot. A member has one at a time."""
PASTED_RECORDS = 20
"""A member's older ones are deleted."""
_MOST_MOMENTS = 3
_SMALLEST_MISTAKE = 0.3
GAMES_ON_A_PAGE = 9


@dataclass(frozen=True, slots=True)
class PastedRecord:
    """This is a game from anywhere, finished or not. Nothing is known of its players."""

    revision: ClassVar[int] = 0
    given_moves: ClassVar[int] = 0

    id: str
    position: Position


Studied = Game | PastedRecord


class Verdict(NamedTuple):
    value: float
    """It runs from -1 to 1, for X."""
    best: str | None
    exact: bool
    ms: int = 0
    """It was given this thinking time, which is 0 if that was not stored."""


@dataclass(frozen=True, slots=True)
class Moment:
    """A moment is a move that cost its side dearly.

    The values are from that side's point of view.
    """

    number: int
    """This is its place in the record, counted from 1."""
    position: Position
    """The move is made from this position."""
    played: Move
    better: Move
    value_before: float
    value_after: float

    @property
    def cost(self) -> float:
        return self.value_before - self.value_after


@dataclass(frozen=True, slots=True)
class Review:
    positions: list[Position]
    values: list[float]
    """Each position has one, from X's side."""
    exact: bool
    moments: list[Moment]
    edition: int
    hurried: bool
    """It is known to have been hurried.

    One that was stored without its effort is made again, but not called so.
    """


def deciding_moments(
    positions: Sequence[Position], verdicts: Sequence[Verdict], given: int
) -> list[Moment]:
    """Return the costliest moves after the first `given`, in the order they were played."""
    mistakes = []
    for number in range(given + 1, len(positions)):
        position, played = positions[number - 1], positions[number].moves[-1]
        before, after = verdicts[number - 1], verdicts[number]
        if before.best is None or before.best == str(played):
            continue
        sign = 1 if position.turn is Side.X else -1
        better = read_move(before.best)
        moment = Moment(number, position, played, better, sign * before.value, sign * after.value)
        if moment.cost >= _SMALLEST_MISTAKE:
            mistakes.append(moment)
    # Of equal mistakes, the later one settled more.
    worst = sorted(mistakes, key=lambda moment: (moment.cost, moment.number))[-_MOST_MOMENTS:]
    return sorted(worst, key=lambda moment: moment.number)


@dataclass(frozen=True, kw_only=True)
class Continuation(Practice):
    mode = "continuation"

    is_private: bool = True

    @property
    def needs_engine(self) -> bool:
        """This holds at any level, as it can begin anywhere and be tried again and again."""
        return self.ending is None

    @property
    def next_level(self) -> None:
        return None

    @property
    def help_has_a_price(self) -> bool:
        return False


def pages_for(total: int) -> int:
    return max(1, ceil(total / GAMES_ON_A_PAGE))


@dataclass(frozen=True, slots=True)
class HistoryPage:
    player: Player
    number: int
    """Pages count from 0."""
    total: int
    games: list[Game]

    @property
    def count(self) -> int:
        return pages_for(self.total)

    @property
    def numbered(self) -> list[tuple[int, Game]]:
        return list(enumerate(self.games, self.number * GAMES_ON_A_PAGE + 1))
