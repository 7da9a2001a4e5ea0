"""Holds the language being spoken, and its catalogue, plurals, lists, numbers and dates."""

import gettext
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Literal

from babel import Locale, dates, lists, numbers
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

CATALOGUES = files("bot.language") / "catalogues"
ENGLISH = "en_GB"
"""This is the source's own language.

It needs no file, and stands in for whatever a catalogue lacks.
"""
_SERVED_BY = {"es_419": "es_ES"}
_language = ContextVar("language", default=ENGLISH)


@cache
def every_language() -> tuple[str, ...]:
    """Return English, and each language that has a catalogue."""
    found = (
        file.name.removesuffix(".po") for file in CATALOGUES.iterdir() if file.name.endswith(".po")
    )
    return ENGLISH, *sorted(found)


def locale_of(language: str) -> str:
    """Return the language as Discord writes it, such as `pt-BR`."""
    return language.replace("_", "-")


def for_locale(locale: str | None) -> str:
    """Return the language for one of Discord's locales."""
    wanted = (locale or "").replace("-", "_")
    if wanted in every_language():
        return wanted
    return _SERVED_BY.get(wanted, ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """`language` names a catalogue, such as `pt_BR` for `pt_BR.po`."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def current() -> str:
    return _language.get()


def pgettext(context: str, message: str) -> str:
    """Translate words that could be read more than one way, such as "Draw"."""
    return _catalogue(current()).pgettext(context, message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(current()).ngettext(singular, plural, count)


def counted(singular: str, plural: str, count: int, **facts: object) -> str:
    """Translate a message that has a {count}, and fill it in."""
    return ngettext(singular, plural, count).format(count=number(count), **facts)


def npgettext(context: str, singular: str, plural: str, count: int) -> str:
    return _catalogue(current()).npgettext(context, singular, plural, count)


@dataclass(frozen=True, slots=True)
class Phrase:
    """A phrase is translated only when it is called, so that it can be a constant."""

    english: str
    context: str = ""

    def __call__(self, **facts: object) -> str:
        message = pgettext(self.context, self.english) if self.context else _(self.english)
        return message.format(**facts)


N_ = Phrase
"""The name by which Babel finds one."""


def NP_(context: str, english: str) -> Phrase:
    return Phrase(english, context)


def listed(items: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    """Join them as in "a1, b2 and c3"."""
    return lists.format_list([*map(str, items)], style, _locale(current()))


def series(items: Iterable[object]) -> str:
    """Join them as in "a1, b2, c3"."""
    return pgettext("between the items of a long list", ", ").join(map(str, items))


def clauses(items: Iterable[str]) -> str:
    """Join them as in "X in a1, b2; O in c3"."""
    return pgettext("between items that have commas of their own", "; ").join(items)


def capitalised(text: str) -> str:
    first = "İ" if text.startswith("i") and current() == "tr" else text[:1].upper()
    return first + text[1:]


def percentage(share: float) -> str:
    return numbers.format_percent(share, locale=_locale(current()))


def number(value: int) -> str:
    return numbers.format_decimal(value, locale=_locale(current()))


def day_name(day: date, skeleton: str = "yMMMMd") -> str:
    """Name a date, as in "2 March 2026".

    `skeleton` names the parts to show, and the language orders them.
    """
    return dates.format_skeleton(skeleton, day, locale=_locale(current()))


def short_weekday(day: date) -> str:
    """Name a weekday, as in "Mo"."""
    return dates.format_date(day, "cccccc", _locale(current())).rstrip(".")


def month_names() -> dict[str, int]:
    """Return each month's number, by every form of its name."""
    return {
        name: month
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for month, name in dates.get_month_names(width, context, _locale(current())).items()
    }


def weekday_names() -> dict[str, int]:
    """Return each weekday's number, from 0 for Monday, by every form of its name."""
    return {
        name: weekday
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for weekday, name in dates.get_day_names(width, context, _locale(current())).items()
    }


def has_24_hour_clock() -> bool:
    """English is read by people with either kind."""
    pattern = dates.get_time_format("short", _locale(current())).pattern
    return current() != ENGLISH and "H" in pattern


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compile it as it is first used, so that no install needs gettext's tools."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file, language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(message: str) -> str:
    return _catalogue(current()).gettext(message)
