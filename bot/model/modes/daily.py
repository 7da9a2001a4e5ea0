"""One player's private attempt at a date's Daily."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import ClassVar, Self

from bot.model import days
from bot.model.clock import Allowance, Clock
from bot.model.daily_rules import DAILY_RULES, OPENING_MOVES
from bot.model.game import Columns, Ending
from bot.model.modes.solo import SoloGame
from bot.rules import Side

LONGEST_ATTEMPT = Allowance(timedelta(hours=25) + days.GRACE, days.GRACE)
"""The longest day is the one on which the clocks go back."""


@dataclass(frozen=True, kw_only=True)
class Daily(SoloGame):
    mode = "daily"
    columns: ClassVar[Columns] = {"day": date.fromisoformat}
    counts_towards_limit = False

    day: date
    is_private: bool = True
    given_moves: int = OPENING_MOVES
    time_to_spare: timedelta | None = field(default=None, compare=False)
    """What was on its clock as it ended, outages allowed for. It is not stored."""

    @property
    def family(self) -> str:
        return self.position.family

    @property
    def allowance(self) -> Allowance:
        return LONGEST_ATTEMPT

    def _timed_by(self, clock: Clock) -> Self:
        """One clock covers the whole attempt."""
        return self

    def ended(self, ending: Ending, winner: Side | None, now: datetime) -> Self:
        assert self.clock
        return replace(super().ended(ending, winner, now), time_to_spare=self.clock.time_left(now))

    def _points(self) -> int:
        return DAILY_RULES[self.family].points(self.position, self.persons_side) or 0
