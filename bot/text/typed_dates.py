"""The words of a date that was typed in the member's language."""

import re
import unicodedata

from bot.text.language import ENGLISH, month_names, pgettext, speaking
from bot.text.markup import for_matching

_WORD = re.compile(r"[^\W\d_]+")
_PARTICLES = ("de", "del", "el", "il", "l", "le", "er", "o", "г", "года", "р", "року", "r", "roku")
"""As in "2 de marzo", "le 1er mars", "1º" and "2026 г."."""


def in_english(typed: str) -> str:
    """Whatever else it holds is left as it is."""
    own = _words()
    with speaking(ENGLISH):
        english = {meaning: word for word, meaning in _words().items()}
    known = dict.fromkeys(_PARTICLES, "") | {word: english[each] for word, each in own.items()}
    text = unicodedata.normalize("NFKC", typed).replace("°", " ").replace("号", "日")
    whole = known.get(_plain(text))
    return whole or _WORD.sub(lambda word: known.get(_plain(word[0]), word[0]), text) or typed


def _words() -> dict[str, int]:
    """Months by their numbers, and today and yesterday as 0 and -1."""
    # Translators: for these two, give every common word, with commas between them.
    recent = pgettext("typed as a date", "today"), pgettext("typed as a date", "yesterday")
    days = {word: -ago for ago, words in enumerate(recent) for word in words.split(",")}
    return {_plain(word): meaning for word, meaning in (month_names() | days).items()}


def _plain(word: str) -> str:
    return for_matching(word).strip(" .")
