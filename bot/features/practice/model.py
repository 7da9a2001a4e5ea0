"""Describes an ordinary game against the computer, with hints and undo."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import ClassVar, Self

from bot.game.model.clock import Allowance
from bot.game.model.game import Columns, Ending
from bot.game.model.solo import SoloGame
from bot.rules.levels import Level, level_above, level_below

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
    def help_has_a_price(self) -> bool:
        """Tell whether its player must be asked before a hint or an undo."""
        return not self.assisted

    def out_of_time(self, now: datetime) -> Self:
        return self.ended(Ending.EXPIRED, None, now)


@dataclass(frozen=True, kw_only=True)
class Practice(UntimedGame):
    mode = "computer"

    @property
    def would_abort(self) -> bool:
        return self.is_unplayed

    @property
    def next_level(self) -> Level | None:
        """Return the level to offer: the one above after a win, and the one below after a loss."""
        if self.winner is None:
            return None
        step = level_above if self.winner is self.persons_side else level_below
        return step(self.position.family, self.level)
