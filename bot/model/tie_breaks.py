"""What orders equal Daily scores. It comes from the play alone, and never from the clock."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from bot.model.daily_rules import DAILY_RULES
from bot.model.modes.daily import Daily, own_moves

_ROOM = 2**20
"""More than any sum of these can reach."""


class TieBreak(NamedTuple):
    held_out: int = 0
    """The player's own moves in a game that they lost."""
    taken: int = 0
    lost: int = 0
    """These two count the gains of each side, such as Ultimate's small boards."""

    @staticmethod
    def of(game: Daily) -> TieBreak:
        position, side = game.position, game.persons_side
        gains = DAILY_RULES[game.family].gains
        held_out = own_moves(position) if game.winner is side.other else 0
        return TieBreak(held_out, gains(position, side), gains(position, side.other))

    @staticmethod
    def total(each: Iterable[TieBreak]) -> TieBreak:
        return TieBreak(*map(sum, zip(*each, strict=True)))

    @property
    def merit(self) -> int:
        """Holding out comes first, so that resigning early never gains a place."""
        return (self.held_out * _ROOM + self.taken - self.lost) * _ROOM - self.lost


NO_TIE_BREAK = TieBreak()
