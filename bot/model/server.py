"""A server's settings, and when they make its announcement and its champion's role due."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from bot.model import days
from bot.model.periods import Period, Span

DEFAULT_ZONE = ZoneInfo("UTC")
DEFAULT_HOUR = 9


class RoleRefusal(StrEnum):
    """Why Discord would not give the champion's role, or take it back."""

    NOT_PERMITTED = "not-permitted"
    TWO_FACTOR = "two-factor"


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    zone: ZoneInfo = DEFAULT_ZONE
    threads: bool = True
    private_practice: bool = False
    announce_channel_id: int | None = None
    announce_hour: int = DEFAULT_HOUR
    announced_day: date | None = None
    announce_role_id: int | None = None
    champion_role_id: int | None = None
    role_refusal: RoleRefusal | None = None

    def today(self, now: datetime) -> date:
        return days.date_in(self.zone, now)

    def owes_announcement(self, now: datetime) -> bool:
        today = self.today(now)
        return self._announcement_on(today) <= now and not self._has_announced(today)

    def next_announcement(self, now: datetime) -> datetime | None:
        if self.announce_channel_id is None:
            return None
        day = self.today(now)
        while self._announcement_on(day) <= now or self._has_announced(day):
            day += days.DAY
        return self._announcement_on(day)

    def next_crowning(self, now: datetime) -> datetime | None:
        week = Period.last_over(Span.WEEK, self.zone, now).next
        return week.closes(self.zone) if self.champion_role_id else None

    def _has_announced(self, day: date) -> bool:
        """A change of zone can put the date back by two days. Any more was a wrong clock."""
        return self.announced_day is not None and day <= self.announced_day <= day + 2 * days.DAY

    def _announcement_on(self, day: date) -> datetime:
        """Never while yesterday's attempts can still be finished."""
        return max(
            days.at_hour(self.zone, day, self.announce_hour),
            days.deadline(self.zone, day - days.DAY),
        )
