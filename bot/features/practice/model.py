"""Describes an ordinary game against the computer, with hints and undo."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import ClassVar, Self

from bot.game.model.clock import Allowance
from bot.game.model.game import Columns, Ending
from bot.game.model.solo import SoloGame
from bot.rules.levels import Level, level_above

IDLE_LIMIT = Allowance.of(timedelta(days=7))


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


@dataclass(frozen=True, kw_only=True)
class Practice(UntimedGame):
    mode = "computer"

    @property
    def level_earned(self) -> Level | None:
        """Return the next one up, for a player who has won."""
        has_won = self.winner is self.persons_side
        return level_above(self.position.family, self.level) if has_won else None
