"""Works out when a date begins and ends in a time zone, daylight saving included."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
GRACE = HOUR
_OVER_EVERYWHERE = time(13, tzinfo=UTC)
"""This falls on the next date: midnight at UTC−12, the last zone, plus the grace."""


def date_in(zone: ZoneInfo, moment: datetime) -> date:
    return moment.astimezone(zone).date()


def at_hour(zone: ZoneInfo, day: date, hour: int) -> datetime:
    """Return that local hour in UTC, where adding time is exact.

    A skipped hour becomes the next.
    """
    return datetime.combine(day, time(hour), zone).astimezone(UTC)


def next_midnight(zone: ZoneInfo, day: date) -> datetime:
    return at_hour(zone, day + DAY, 0)


def deadline(zone: ZoneInfo, day: date) -> datetime:
    return next_midnight(zone, day) + GRACE


def between(first: date, last: date) -> list[date]:
    """Return both dates and those between them."""
    return [first + number * DAY for number in range((last - first).days + 1)]


def cut_short(old: ZoneInfo, new: ZoneInfo, now: datetime) -> list[date]:
    """Return the dates that a change of zone at this moment skips, or ends sooner."""
    affected = between(date_in(old, now), date_in(new, now))
    return [day for day in affected if next_midnight(new, day) < next_midnight(old, day)]


def public_from(day: date) -> datetime:
    """Return the time after which nobody can be playing this date."""
    return datetime.combine(day + DAY, _OVER_EVERYWHERE)


def earliest_current(now: datetime) -> date:
    """Return the earliest date that someone, somewhere, may still be playing."""
    yesterday = now.astimezone(UTC).date() - DAY
    return yesterday if now < public_from(yesterday) else yesterday + DAY
