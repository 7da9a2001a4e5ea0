"""Reading a date as people type it. One that could be two dates is refused."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime

from dateutil import parser

from bot.model.days import DAY
from bot.model.periods import Period, Span
from bot.model.refusals import Refusal, Why

_DAYS_AGO = {"today": 0, "yesterday": 1}
_SEPARATORS = str.maketrans("‐‑‒–—−年月년월", "----------", "日일`")
_DOT_BETWEEN_NUMBERS = re.compile(r"(?<=\d)\. ?(?=\d)")
_YEAR_FIRST = re.compile(r"\d{4}(\D|$)|\d{8}")
_ORDERS = ((False, False), (True, False), (False, True))
"""Whether the day comes first, and whether the year does."""
_STAND_INS = datetime(2000, 1, 1), datetime(2004, 3, 3)  # noqa: DTZ001
"""They differ in every part, so a part that comes out the same for both was typed."""
_FIRST_YEAR = 2020


def read(typed: str, today: date) -> Period:
    """A day, or a month if no day is given. With no year, the latest that has begun."""
    text = unicodedata.normalize("NFKC", typed).casefold().translate(_SEPARATORS).strip("- .")
    if text in _DAYS_AGO:
        return Period(Span.DAY, today - _DAYS_AGO[text] * DAY)
    has_one_order = _YEAR_FIRST.match(text) or "月" in typed or "월" in typed
    readings, text = set(), _DOT_BETWEEN_NUMBERS.sub("-", text)
    for day_first, year_first in _ORDERS[:1] if has_one_order else _ORDERS:
        with suppress(ValueError, OverflowError):
            readings.add(_read_in_order(text, today, day_first, year_first))
    if len(readings) > 1:
        raise Refusal(Why.AMBIGUOUS_DATE, readings=sorted(each.first for each in readings))
    if not readings:
        raise Refusal(Why.UNREADABLE_DATE, example=today)
    return readings.pop()


def read_day(typed: str, today: date) -> date:
    period = read(typed, today)
    if period.span is not Span.DAY:
        raise Refusal(Why.NOT_ONE_DAY, example=period.first)
    return period.first


def _read_in_order(text: str, today: date, day_first: bool, year_first: bool) -> Period:
    one, other = (
        parser.parse(text, default=each, dayfirst=day_first, yearfirst=year_first, ignoretz=True)
        for each in _STAND_INS
    )
    day = one.date()
    if one.year != other.year:
        day = day.replace(today.year - ((day.month, day.day) > (today.month, today.day)))
    if one.month != other.month or not _FIRST_YEAR <= day.year <= today.year + 1:
        raise ValueError("It names no month, or a year that cannot be meant.")
    return Period.holding(Span.DAY if one.day == other.day else Span.MONTH, day)
