"""What orders equal Daily scores. It comes from the play alone, and never from the clock."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from bot.model.daily_rules import DAILY_RULES, own_moves
from bot.rules import Position, Side

_ROOM = 2**20
"""More than any sum of these can reach."""


class TieBreak(NamedTuple):
    held_out: int = 0
    """The player's own moves in a game that they lost."""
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
