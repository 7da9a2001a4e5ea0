"""Names without the differences that do not matter, such as case, accents and width."""

import unicodedata

_PLAIN = str.maketrans(
    {"_": " ", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": " and "}
    | dict.fromkeys("−–—‐", "-")
    | dict.fromkeys("ʻʼʾʿ`", "'")
)
_SHORT_FORMS = {"saint": "st", "sankt": "st", "fort": "ft"}


def plain(text: str) -> str:
    """Keeps the punctuation, which zones and offsets need."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    visible = "".join(
        letter
        for letter in letters
        if not unicodedata.combining(letter) and unicodedata.category(letter) != "Cf"
    )
    return " ".join(visible.split()).replace(" / ", "/")


def words(text: str) -> list[str]:
    spaced = "".join(
        " " if letter == "|" or unicodedata.category(letter).startswith("P") else letter
        for letter in plain(text)
    )
    return [_SHORT_FORMS.get(word, word) for word in spaced.split() if word != "the"]


def key(text: str) -> str:
    """Return a key that is the same for "St.

    John's" and "saint johns". The tables hold names in this form.
    """
    return "".join(words(text))
