"""Scores each family's Daily, and orders equal scores by the play alone, never by the clock."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice, pairwise
from math import comb
from typing import Any, NamedTuple

from bot.rules import Position, Quantum, Side, Ultimate, history
from bot.rules.quantum import grid_lines
from bot.rules.ultimate import DRAW_POINTS, WIN_POINTS

MAIN_DAILY = "ultimate"
"""This is the family of `/daily` alone, and of the champion's role."""
OPENING_MOVES = 4
POINTS_FOR_A_SPARE_MARK = 5
_ROOM = 2**20
"""More than any sum of these can reach."""


class DailyRules(NamedTuple):
    variant: str
    points: Callable[[Any, Side], int | None]
    """It gives None for an unfinished position."""
    gains: Callable[[Any, Side], int]


def marks_used(position: Quantum, side: Side) -> int:
    return (position.move_number + (side is Side.X)) // 2


def most_marks(position: Quantum) -> int:
    """That a side can have on a grid of an even size."""
    return position.size**2 // 2


def _quantum_points(position: Quantum, side: Side) -> int | None:
    if position.outcome is None:
        return None
    if position.outcome.winner is not side:
        return 0 if position.outcome.winner else DRAW_POINTS
    spare_marks = most_marks(position) - marks_used(position, side)
    return WIN_POINTS + POINTS_FOR_A_SPARE_MARK * spare_marks


def _twos(position: Quantum, side: Side) -> int:
    """Return every two of that side's classical marks that share a line."""
    held = {move for owner, move in position.placed if owner is side}
    return sum(comb(len(held.intersection(line)), 2) for line in grid_lines(position.size))


def _boards_taken(position: Ultimate, side: Side) -> int:
    return sum(position.owner_of(board) is side for board in range(9))


DAILY_RULES = {
    "ultimate": DailyRules("ultimate", Ultimate.score, _boards_taken),
    "quantum": DailyRules("quantum4", _quantum_points, _twos),
}


def own_moves(position: Position) -> int:
    """Count the moves of the player, who is X.

    A collapse counts, or resigning before a fatal one would pay.
    """
    return position.movers[OPENING_MOVES:].count(Side.X)


def leaders(position: Position, winner: Side | None) -> list[Side | None]:
    """Return who had more gains after each of the player's turns and its reply, or at last who won.

    It names no square, so it can be shown to someone who has yet to play.
    """
    gains = DAILY_RULES[position.family].gains

    def leader(reached: Position) -> Side | None:
        lead = gains(reached, Side.X) - gains(reached, Side.O)
        return None if lead == 0 else Side.X if lead > 0 else Side.O

    played = pairwise(islice(history(position), OPENING_MOVES, None))
    replied = (after for before, after in played if (before.turn, after.turn) == (Side.O, Side.X))
    return [*map(leader, replied), winner]


class TieBreak(NamedTuple):
    held_out: int = 0
    """This counts the player's own moves in a game that they lost."""
    taken: int = 0
    lost: int = 0
    """These two count the gains of each side, such as Ultimate's small boards."""

    @staticmethod
    def of(position: Position, winner: Side | None) -> TieBreak:
        gains = DAILY_RULES[position.family].gains
        held_out = own_moves(position) if winner is Side.O else 0
        return TieBreak(held_out, gains(position, Side.X), gains(position, Side.O))

    @staticmethod
    def total(each: Iterable[TieBreak]) -> TieBreak:
        return TieBreak(*map(sum, zip(*each, strict=True)))

    @property
    def merit(self) -> int:
        """Holding out comes first, so that resigning early never gains a place."""
        return (self.held_out * _ROOM + self.taken - self.lost) * _ROOM - self.lost


NO_TIE_BREAK = TieBreak()
