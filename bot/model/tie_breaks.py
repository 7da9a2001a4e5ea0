"""What orders equal Daily scores. It comes from the play alone, and never from the clock."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from bot.model.modes import Daily
from bot.rules import Ultimate

_BOARDS = range(9)
_ROOM = 2**20
"""More than any sum of these can reach."""


class TieBreak(NamedTuple):
    held_out: int = 0
    """The player's own moves in a game that they lost."""
    taken: int = 0
    lost: int = 0
    """These two count small boards."""

    @staticmethod
    def of(game: Daily) -> TieBreak:
        position, side = game.position, game.persons_side
        assert isinstance(position, Ultimate)
        owners = [position.owner_of(board) for board in _BOARDS]
        own_moves = position.movers[game.given_moves :].count(side)
        held_out = own_moves if game.winner is side.other else 0
        return TieBreak(held_out, owners.count(side), owners.count(side.other))

    @staticmethod
    def total(each: Iterable[TieBreak]) -> TieBreak:
        return TieBreak(*map(sum, zip(*each, strict=True)))

    @property
    def merit(self) -> int:
        """Holding out comes first, so that resigning early never gains a place."""
        return (self.held_out * _ROOM + self.taken - self.lost) * _ROOM - self.lost


NO_TIE_BREAK = TieBreak()
