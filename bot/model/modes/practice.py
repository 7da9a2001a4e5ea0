"""An ordinary game against the computer, with hints and undo."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self

from bot.model.clock import Allowance, Clock
from bot.model.game import Ending
from bot.model.levels import Level, level_above
from bot.model.modes.solo import SoloGame

IDLE_LIMIT = Allowance.of(timedelta(days=7))


@dataclass(frozen=True, kw_only=True)
class Practice(SoloGame):
    mode = "computer"
    has_hints = True

    assisted: bool = False

    @property
    def allowance(self) -> Allowance:
        return IDLE_LIMIT

    @property
    def was_aided(self) -> bool:
        return self.assisted

    @property
    def level_earned(self) -> Level | None:
        """The next one up, for a player who has won."""
        has_won = self.winner is self.persons_side
        return level_above(self.position.family, self.level) if has_won else None

    def with_fresh_clock(self, now: datetime) -> Self:
        return replace(self, clock=Clock(now + IDLE_LIMIT.whole))

    def out_of_time(self, now: datetime) -> Self:
        return self.ended(Ending.EXPIRED, None, now)
