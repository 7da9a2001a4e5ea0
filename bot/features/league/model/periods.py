"""Describes the days, weeks and months that the Daily's tables cover."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.game.model import days
from bot.game.model.days import DAY


class TypedDate(NamedTuple):
    """This is a date as a member typed it, with its words put into English."""

    text: str
    is_day_first: bool = False
    """This tells whether their language would always read 01.12 as the first of December."""


class Span(StrEnum):
    DAY = "d"
    WEEK = "w"
    MONTH = "m"


TITLED = (Span.WEEK, Span.MONTH)
"""These spans have champions."""


@dataclass(frozen=True, slots=True)
class Period:
    span: Span
    first: date

    @staticmethod
    def holding(span: Span, day: date) -> Period:
        """A week is Monday to Sunday."""
        days_in = {Span.DAY: 0, Span.WEEK: day.weekday(), Span.MONTH: day.day - 1}[span]
        return Period(span, day - days_in * DAY)

    @staticmethod
    def last_over(span: Span, zone: ZoneInfo, now: datetime) -> Period:
        """Return the latest whose last attempts should have closed."""
        period = Period.holding(span, days.date_in(zone, now)).previous
        return period if period.closes(zone) <= now else period.previous

    @staticmethod
    def from_key(key: str) -> Period:
        return Period(Span(key[0]), date.fromisoformat(key[1:]))

    @property
    def key(self) -> str:
        """Return the form in which it is stored."""
        return f"{self.span}{self.first}"

    @property
    def previous(self) -> Period:
        return Period.holding(self.span, self.first - DAY)

    @property
    def next(self) -> Period:
        longest = {Span.DAY: 1, Span.WEEK: 7, Span.MONTH: 31}[self.span]
        return Period.holding(self.span, self.first + longest * DAY)

    @property
    def last(self) -> date:
        return self.next.first - DAY

    def closes(self, zone: ZoneInfo) -> datetime:
        return days.deadline(zone, self.last)
