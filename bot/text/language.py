"""The language being spoken, and its catalogue, plurals, lists, numbers and dates."""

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

CATALOGUES = files("bot.text") / "catalogues"
ENGLISH = "en_GB"
"""The source's own language. It needs no file, and stands in for whatever a catalogue lacks."""

_language = ContextVar("language", default=ENGLISH)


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


def _(message: str) -> str:
    return _catalogue(current()).gettext(message)


def pgettext(context: str, message: str) -> str:
    """For words that could be read more than one way, such as "Draw"."""
    return _catalogue(current()).pgettext(context, message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(current()).ngettext(singular, plural, count)


@dataclass(frozen=True, slots=True)
class Phrase:
    """A message that is translated only when it is called, so that it can be a constant."""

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
    """a1, b2 and c3."""
    return lists.format_list([*map(str, items)], style, _locale(current()))


def number(value: int) -> str:
    return numbers.format_decimal(value, locale=_locale(current()))


def day_name(day: date, skeleton: str = "yMMMMd") -> str:
    """2 March 2026. `skeleton` names the parts to show, and the language orders them."""
    return dates.format_skeleton(skeleton, day, locale=_locale(current()))


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compiled as it is first used, so that no install needs gettext's tools."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file, language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
