"""Reads a record as people paste it: in a code block, numbered, or with any punctuation."""

import re
import unicodedata

from bot.rules.typed import LOOKALIKES

_DASH = re.compile(r"(?<=\d)\s*[-\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}]+\s*(?=[a-z]\d)")
_JOINED_PAIR = re.compile(r"\b([a-z]\d)([a-z]\d)\b")
_MOVE_NUMBER = re.compile(r"\b\d+[.)]")
_SPACED_SIZE = re.compile(r"^([a-z]+) ?(\d)(?: ?[x×] ?\2)?\b")
_SEPARATORS = re.compile(r"[^\w×-]+")
_SQUARE = re.compile(r"\b[a-z]\d")


def tidied(pasted: str) -> str:
    """In the form that `read_record` takes. No move is added or dropped."""
    text = unicodedata.normalize("NFKC", pasted).casefold().translate(LOOKALIKES)
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    text = _JOINED_PAIR.sub(r"\1-\2", _DASH.sub("-", _MOVE_NUMBER.sub(" ", text)))
    return _SPACED_SIZE.sub(r"\1\2", _SEPARATORS.sub(" ", text).strip())


def has_moves(record: str) -> bool:
    """Whether the text was meant as a record, right or wrong."""
    return _SQUARE.search(record) is not None
