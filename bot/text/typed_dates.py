"""The words of a date that was typed in the member's language."""

import re
import unicodedata

from bot.text.language import ENGLISH, month_names, pgettext, speaking

_WORD = re.compile(r"[^\W\d_]+")
_PARTICLES = ("de", "del", "г", "года", "р", "року", "r", "roku")
"""As in "2 de marzo" and "2026 г."."""


def in_english(typed: str) -> str:
    """Whatever else it holds is left as it is."""
    own = _words()
    with speaking(ENGLISH):
        english = {meaning: word for word, meaning in _words().items()}
    known = dict.fromkeys(_PARTICLES, "") | {word: english[each] for word, each in own.items()}
    text = unicodedata.normalize("NFKC", typed).replace("’", "'")
    if _plain(text) in known:
        return known[_plain(text)]
    return _WORD.sub(lambda word: known.get(_plain(word[0]), word[0]), text)


def _words() -> dict[str, int]:
    """Months by their numbers, and today and yesterday as 0 and -1."""
    days = {pgettext("typed as a date", "today"): 0, pgettext("typed as a date", "yesterday"): -1}
    return {_plain(word): meaning for word, meaning in (month_names() | days).items()}


def _plain(word: str) -> str:
    """People leave accents out."""
    letters = unicodedata.normalize("NFKD", word.casefold().replace("ı", "i").replace("’", "'"))
    return "".join(each for each in letters if not unicodedata.combining(each)).strip(" .")
