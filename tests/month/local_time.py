"""The server's calendar, worked out apart from the bot's."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

ZONE = ZoneInfo("Europe/Berlin")
SECOND, MINUTE, HOUR, DAY = (timedelta(seconds=each) for each in (1, 60, 3600, 86400))


def at(day, hour):
    return datetime.combine(day, time(hour), ZONE).astimezone(UTC)


def date_of(moment):
    return moment.astimezone(ZONE).date()


def closing(day):
    return at(day + DAY, 1)


def dates(first, last):
    return [first + step * DAY for step in range((last - first).days + 1)]


def week_of(day):
    monday = day - day.weekday() * DAY
    return "week", monday, monday + 6 * DAY


def month_of(day):
    first = day.replace(day=1)
    return "month", first, (first + 31 * DAY).replace(day=1) - DAY


def last_closed_week(now):
    week = week_of(date_of(now))
    while closing(week[2]) > now:
        week = week_of(week[1] - DAY)
    return week
