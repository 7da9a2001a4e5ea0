"""Works out which moment a typed time means."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from bot.features.league.model.periods import TypedDate
from bot.game.model.days import DAY


@dataclass(frozen=True, slots=True)
class TypedTime:
    """This is what was typed, taken apart. With no day, it is the next time that it comes."""

    times: list[time]
    """There are two if it could be the morning or the evening."""
    days_ahead: int | None = None
    weekday: int | None = None
    says_next: bool = False
    """By "next Friday", some mean the first to come and others the one in next week."""
    typed_date: TypedDate | None = None

    def readings(self, zone: ZoneInfo, now: datetime, day: date | None) -> list[datetime]:
        """Return each local time that it could be, given the `day` that its date names."""
        today = now.astimezone(zone).date()
        if self.days_ahead is not None:
            day = day or today + self.days_ahead * DAY
        if day:
            fits = self.weekday in (None, day.weekday())
            return [datetime.combine(day, each, zone) for each in self.times if fits]
        days = [today + ahead * DAY for ahead in range(self.says_next, 8)]
        days = [each for each in days if self.weekday in (None, each.weekday())]
        found = set()
        for each in self.times:
            moments = (datetime.combine(day, each, zone) for day in days)
            found.add(next(moment for moment in moments if moment > now))
            if self.says_next and self.weekday is not None:
                in_next_week = today + (7 - today.weekday() + self.weekday) * DAY
                found.add(datetime.combine(in_next_week, each, zone))
        return sorted(found)


def is_at_a_change_of_clocks(local: datetime) -> bool:
    """Tell whether the clocks skip that time, or show it twice."""
    return local.replace(fold=0).astimezone(UTC) != local.replace(fold=1).astimezone(UTC)
