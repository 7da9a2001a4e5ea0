"""What the modes against the computer share."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from bot.model.game import Ending, Game
from bot.model.levels import Level
from bot.model.player import Player
from bot.rules import Side


@dataclass(frozen=True, kw_only=True)
class SoloGame(Game):
    level: Level

    @property
    def person(self) -> Player:
        return self.people[0]

    @property
    def persons_side(self) -> Side:
        return Side.X if self.x else Side.O

    def ended(self, ending: Ending, winner: Side | None, now: datetime) -> Self:
        over = super().ended(ending, winner, now)
        return replace(over, score=self._points()) if ending.has_result else over

    def _points(self) -> int | None:
        """For ending in this position. None if the game has no score."""
        return (self.position.score(self.persons_side) or 0) if self.position.has_points else None
