"""What the modes against the computer share."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import ClassVar, Self

from bot.model.clock import Allowance
from bot.model.game import Columns, Ending, Game
from bot.model.levels import Level
from bot.model.seat import Computer, Player
from bot.rules import Side

IDLE_LIMIT = Allowance.of(timedelta(days=7))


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


@dataclass(frozen=True, kw_only=True)
class UntimedGame(SoloGame):
    """It has hints, and expires with no result if it is left."""

    columns: ClassVar[Columns] = {"assisted": bool}

    assisted: bool = False

    @property
    def allowance(self) -> Allowance:
        return IDLE_LIMIT

    @property
    def was_aided(self) -> bool:
        return self.assisted

    @property
    def hint_has_a_price(self) -> bool:
        """Tell whether its player must be asked before they are given one."""
        return False

    def out_of_time(self, now: datetime) -> Self:
        return self.ended(Ending.EXPIRED, None, now)
