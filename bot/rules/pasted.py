"""Reads a record as people paste it: in a code block, numbered, or with any punctuation."""

import re
import unicodedata
from contextlib import suppress

from bot.rules.errors import MoveError
from bot.rules.families import start
from bot.rules.typed import in_latin

_MOVE_NUMBER = re.compile(r"\b\d+[.)]")
_DASHES = r"-\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}"
_PAIR = re.compile(rf"\b([a-z]\d)(?:\s*[{_DASHES}]+\s*)?([a-z]\d)\b")
_WORD = re.compile(r"(?:(?<=\s)[(\[{~])?[\w×]+(?:\+\w+)?")
"""A bracket stays on its word, because it may mean that the move was not played."""
_SPACED_SIZE = re.compile(r"^([a-z]+) ?(\d)(?: ?[x×] ?\2)?\b")
_SQUARE = re.compile(r"\b[a-z]\d")


def tidied(pasted: str) -> str:
    """In the form that `read_record` takes. No move is added or dropped."""
    text = "".join(letter for letter in in_latin(pasted) if unicodedata.category(letter) != "Cf")
    text = _PAIR.sub(r"\1+\2", _MOVE_NUMBER.sub(" ", text))
    text = _SPACED_SIZE.sub(r"\1\2", " ".join(_WORD.findall(text)))
    return text.replace("+", "-" if _has_pairs(text.partition(" ")[0]) else " ")


def has_moves(record: str) -> bool:
    """Whether the text was meant as a record, right or wrong."""
    return _SQUARE.search(record) is not None


def _has_pairs(variant: str) -> bool:
    """If not, a dash only separates moves."""
    with suppress(MoveError):
        return len(start(variant).legal_moves[0].squares) > 1
    return False
