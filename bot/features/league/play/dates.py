"""Reads a date as people type it. One that could be two dates is refused."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime

from dateutil import parser

from bot.features.league import refusals
from bot.features.league.model.periods import Period, Span, TypedDate
from bot.game.model.days import DAY
from bot.game.model.refusals import Refusal
from bot.game.servers import get
from bot.game.services import Services

_RECENT = {
    "today": (Span.DAY, False),
    "yesterday": (Span.DAY, True),
    "this week": (Span.WEEK, False),
    "last week": (Span.WEEK, True),
    "this month": (Span.MONTH, False),
    "last month": (Span.MONTH, True),
}
"""Each has its span, and whether it is the one before the present."""
_SEPARATORS = str.maketrans("‐‑‒–—−年月년월", "----------", "日일`")
_DOT_BETWEEN_NUMBERS = re.compile(r"(?<=\d)\. ?(?=\d)")
_YEAR_FIRST = re.compile(r"\d{4}(\D|$)|\d{8}")
_DAY_FIRST = True, False
_ORDERS = (False, False), _DAY_FIRST, (False, True)
"""Each says whether the day comes first, and whether the year does."""
_STAND_INS = datetime(2000, 1, 1), datetime(2004, 3, 3)  # noqa: DTZ001
"""They differ in every part, so a part that comes out the same for both was typed."""
_FIRST_YEAR = 2020
_YEAR = 364 * DAY
HALF_A_YEAR = _YEAR / 2


def read(typed: TypedDate, today: date, latest: date | None = None) -> Period:
    """Return the day, week or month that was typed.

    With no year it is the last that begins by `latest`: by default, in this week or this month.
    """
    text = unicodedata.normalize("NFKC", typed.text).casefold().translate(_SEPARATORS).strip("- .")
    if recent := _RECENT.get(" ".join(text.replace("-", " ").split())):
        span, is_previous = recent
        return Period.holding(span, today).previous if is_previous else Period.holding(span, today)
    latest = latest or max(Period.holding(span, today).last for span in Span)
    has_one_order = _YEAR_FIRST.match(text) or "月" in typed.text or "월" in typed.text
    readings, text = {}, _DOT_BETWEEN_NUMBERS.sub("-", text)
    for order in _ORDERS[:1] if has_one_order else _ORDERS:
        with suppress(ValueError, OverflowError):
            readings[order] = _read_in_order(text, today, latest, *order)
    if typed.is_day_first and _DAY_FIRST in readings:
        return readings[_DAY_FIRST]
    if len(found := {*readings.values()}) > 1:
        raise Refusal(refusals.ambiguous_date, readings=sorted(each.first for each in found))
    if not found:
        raise Refusal(refusals.UNREADABLE_DATE, example=today)
    return found.pop()


def read_day(typed: TypedDate, today: date, latest: date | None = None) -> date:
    period = read(typed, today, latest)
    if period.span is not Span.DAY:
        raise Refusal(refusals.NOT_ONE_DAY, example=period.first)
    return period.first


def read_range(since: TypedDate | None, until: TypedDate | None, today: date) -> tuple[date, date]:
    """Return the first and last dates. An end with no year takes its year from the other end."""
    first, latest = date.min, today + HALF_A_YEAR
    if since:
        first = read(since, today).first
        if until and _has_year(until, today):
            first = min(first, read(since, today, read(until, today).last).first)
        latest = max(min(first + _YEAR, latest), date(first.year, 12, 31))
    last = read(until, today, latest).last if until else date.max
    if first > last:
        raise Refusal(refusals.DATES_REVERSED, since=first, until=last)
    return first, last


async def read_servers_day(
    services: Services, server_id: int, typed: TypedDate, *, may_be_ahead: bool = False
) -> date:
    """With no year, a date that `may_be_ahead` is the nearest to today."""
    today = (await get(services, server_id)).today(services.now())
    return read_day(typed, today, today + HALF_A_YEAR if may_be_ahead else None)


def _has_year(typed: TypedDate, today: date) -> bool:
    return read(typed, today) == read(typed, today, today - 2 * _YEAR)


def _read_in_order(
    text: str, today: date, latest: date, day_first: bool, year_first: bool
) -> Period:
    one, other = (
        parser.parse(text, default=each, dayfirst=day_first, yearfirst=year_first, ignoretz=True)
        for each in _STAND_INS
    )
    day = one.date()
    if one.year != other.year:
        day = day.replace(latest.year - ((day.month, day.day) > (latest.month, latest.day)))
    elif not _FIRST_YEAR <= day.year <= today.year + 1:
        raise ValueError("It names a year that cannot be meant.")
    if one.month != other.month:
        raise ValueError("It names no month.")
    return Period.holding(Span.DAY if one.day == other.day else Span.MONTH, day)
