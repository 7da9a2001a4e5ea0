"""Turns the engine's view of each position into a grade for each move."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from math import exp
from statistics import fmean
from typing import NamedTuple

from bot.ai import Appraisal
from bot.rules import Move, Position, Side, read_move

_REVIEW_MS = 3000
_LONGEST_STEP_MS = 100
"""A review is many short searches, so a live move waits for one of them at most."""
_MOST_MOMENTS = 3
_AS_GOOD_AS_LOST = -0.9
_ACCURACY_SCALE = 0.15


class Verdict(NamedTuple):
    """This is the engine's view of one position."""

    value: float
    """It runs from -1 to 1, for X."""
    best: str | None
    exact: bool
    ms: int = 0
    """It was given this thinking time, which is 0 if that was not stored."""

    @staticmethod
    def of(appraisal: Appraisal, ms: int) -> "Verdict":
        best = appraisal.best and str(appraisal.best)
        return Verdict(round(appraisal.value, 3), best, appraisal.exact, ms)


class Grade(IntEnum):
    BEST = auto()
    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


_LEAST_COSTS = {Grade.BLUNDER: 0.3, Grade.MISTAKE: 0.15, Grade.INACCURACY: 0.075, Grade.GOOD: 0.01}


@dataclass(frozen=True, slots=True)
class GradedMove:
    """The values run from -1 to 1, for the side that made it."""

    number: int
    """This is its place in the record, counted from 1."""
    position: Position
    """The move is made from this position."""
    played: Move
    better: Move
    """This is the engine's choice, which may be the move that was played."""
    reply: Move | None
    """This is the engine's answer to the move that was played."""
    value_before: float
    value_after: float
    is_proved: bool

    @property
    def cost(self) -> float:
        """Return how much of its side's expected score it lost, where a win is 1."""
        return 0 if self.better == self.played else max(0, self.value_before - self.value_after) / 2

    @property
    def grade(self) -> Grade:
        return next(
            (each for each, least in _LEAST_COSTS.items() if self.cost >= least), Grade.BEST
        )

    @property
    def is_a_test(self) -> bool:
        """Tell whether there was a choice, and anything left to lose."""
        return self.value_before > _AS_GOOD_AS_LOST and len(self.position.legal_moves) > 1


@dataclass(frozen=True, slots=True)
class Review:
    positions: list[Position]
    verdicts: list[Verdict]
    """Each position has one."""
    moves: dict[int, GradedMove]
    """They are keyed by number, and leave out any that the game began with."""
    edition: int
    hurried: bool
    """It is known to have been hurried.

    One that was stored without its effort is made again, but not called so.
    """

    @staticmethod
    def of(
        positions: list[Position],
        verdicts: Sequence[Verdict],
        given: int = 0,
        edition: int = 0,
        *,
        hurried: bool = False,
    ) -> "Review":
        settled = _with_hindsight(positions, verdicts)
        moves = {n: _graded(positions, settled, n) for n in range(given + 1, len(positions))}
        return Review(positions, settled, moves, edition, hurried)

    @property
    def exact(self) -> bool:
        return all(each.exact for each in self.verdicts)

    @property
    def moments(self) -> list[GradedMove]:
        """Return the costliest mistakes, in the order in which they were played."""
        mistakes = (each for each in self.moves.values() if each.grade >= Grade.MISTAKE)
        # Of equal mistakes, the later one settled more.
        worst = sorted(mistakes, key=lambda each: (each.cost, each.number))[-_MOST_MOMENTS:]
        return sorted(worst, key=lambda each: each.number)

    def moves_of(self, side: Side) -> list[GradedMove]:
        return [each for each in self.moves.values() if each.position.turn is side]

    def accuracy(self, side: Side) -> float | None:
        """Return it from 0 to 1, or None if that side had nothing to decide.

        Costs add up to the result, so their mean favours the winner of an even game.
        """
        moves = self.moves_of(side)
        if not any(each.is_a_test for each in moves):
            return None
        return exp(-fmean(each.cost for each in moves) / _ACCURACY_SCALE)


def ms_for_each(positions: Sequence[Position]) -> int:
    return min(_LONGEST_STEP_MS, _REVIEW_MS // len(positions))


def _with_hindsight(positions: Sequence[Position], verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Carry back what later positions showed, so that the blame falls on the move that erred."""
    settled = [*verdicts]
    for index in reversed(range(len(positions) - 1)):
        before, after = settled[index], settled[index + 1]
        played, sign = str(positions[index + 1].moves[-1]), _sign(positions[index])
        if not before.exact and (before.best == played or sign * after.value > sign * before.value):
            is_won = after.exact and sign * after.value == 1
            settled[index] = Verdict(after.value, played, is_won, before.ms)
    return settled


def _graded(positions: Sequence[Position], verdicts: Sequence[Verdict], number: int) -> GradedMove:
    position, played = positions[number - 1], positions[number].moves[-1]
    before, after, sign = verdicts[number - 1], verdicts[number], _sign(position)
    return GradedMove(
        number,
        position,
        played,
        read_move(before.best) if before.best else played,
        read_move(after.best) if after.best else None,
        sign * before.value,
        sign * after.value,
        before.exact and after.exact,
    )


def _sign(position: Position) -> int:
    return 1 if position.turn is Side.X else -1
