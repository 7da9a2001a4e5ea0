"""Reads the words of a date that was typed in the member's language."""

import re
import unicodedata
from contextlib import suppress

from babel import UnknownLocaleError, dates

from bot.features.league.model.periods import TypedDate
from bot.language import ENGLISH, NP_, current, month_names, speaking
from bot.language.markup import for_matching

_WORD = re.compile(r"[^\W\d_]+")
_PARTICLES = ("de", "del", "el", "il", "l", "le", "er", "o", "г", "года", "р", "року", "r", "roku")
"""These appear in "2 de marzo", "le 1er mars", "1º" and "2026 г."."""
_RECENT = (
    # Translators: for these six, give every common wording, with commas between them.
    NP_("typed as a date", "today"),
    NP_("typed as a date", "yesterday"),
    NP_("typed as a date", "this week"),
    NP_("typed as a date", "last week"),
    NP_("typed as a date", "this month"),
    NP_("typed as a date", "last month"),
)


def as_typed(typed: str, discords_locale: str) -> TypedDate:
    """English is also what members with no catalogue get, so their locale gives its order."""
    spoken = discords_locale.replace("-", "_") if current() == ENGLISH else current()
    return TypedDate(_in_english(typed), _puts_day_first(spoken))


def _in_english(typed: str) -> str:
    """Whatever else it holds is left as it is."""
    own = _words()
    with speaking(ENGLISH):
        english = {meaning: word for word, meaning in _words().items()}
    known = dict.fromkeys(_PARTICLES, "") | {word: english[each] for word, each in own.items()}
    text = unicodedata.normalize("NFKC", typed).replace("°", " ").replace("号", "日")
    whole = known.get(_plain(text))
    return whole or _WORD.sub(lambda word: known.get(_plain(word[0]), word[0]), text) or typed


def _puts_day_first(locale: str) -> bool:
    with suppress(UnknownLocaleError):
        return dates.get_date_format("short", locale).pattern.startswith("d")
    return False


def _words() -> dict[str, object]:
    """Return what each word means: a month's number, or one of the recent periods."""
    recent = {word: each for each in _RECENT for word in each().split(",")}
    return {_plain(word): meaning for word, meaning in (month_names() | recent).items()}


def _plain(word: str) -> str:
    return " ".join(for_matching(word).split()).strip(".")
