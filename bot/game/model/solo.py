"""Holds what the modes against the computer share."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from bot.game.model.game import Ending, Game
from bot.game.model.seat import Computer, Player
from bot.rules import Side
from bot.rules.levels import Level


@dataclass(frozen=True, kw_only=True)
class SoloGame(Game):
    @property
    def level(self) -> Level:
        return next(seat.level for seat in self.seats if isinstance(seat, Computer))

    @property
    def person(self) -> Player:
        return self.people[0]

    @property
    def persons_side(self) -> Side:
        return Side.X if self.player(Side.X) else Side.O

    @property
    def needs_engine(self) -> bool:
        return self.computer_to_move and self.level.is_above(Level.MEDIUM)

    def ended(self, ending: Ending, winner: Side | None, now: datetime) -> Self:
        over = super().ended(ending, winner, now)
        return replace(over, score=self._points()) if ending.has_result else over

    def _points(self) -> int | None:
        """Return the points for ending in this position, or None if the game has no score."""
        return (self.position.score(self.persons_side) or 0) if self.position.has_points else None
