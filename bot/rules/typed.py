"""Reads squares out of text as people type it, whatever the game."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from string import ascii_lowercase

from bot.rules.core import Position, Square
from bot.rules.errors import AmbiguousError, CommonFault, MoveError, UnreadableError

LONGEST_TEXT = 100
_MOST_TOKENS = 6
_LONGEST_NUMBER = 4
_TOKEN = re.compile(r"\d+|[a-z]+|[^\W\d_a-z]+")
_FILLERS = frozenset(
    {"and", "at", "in", "into", "move", "play", "plus", "then", "to", "with"}
    | {"et", "und", "oraz", "ve", "ile", "と", "와", "과", "하고", "和", "与"}
)
_SHORT_AND = re.compile(r"(?<=\d)\W+(?:[yий]|тa)\s+(?=\w)")
"""These are spelt as `in_latin` leaves them."""
_AND_OR_A_COLUMN = re.compile(r"(?<=\d)\W+[ei]\s+(?=[^\W\d])")
_SAME_LETTERS = str.maketrans(
    {
        # Cyrillic that could be no other column, and what Japanese input makes of three keys.
        **dict(zip("асеіньбあえいアエイ", "aceihbbaeiaei", strict=True)),
        "ー": "-",
        "ı": "i",
        "\N{COMBINING DOT ABOVE}": None,  # What is left of İ.
    }
)
_OTHER_CYRILLIC = re.compile("(?<![а-џґ])[а-џґ](?![а-џґ])")
"""В looks like b, is third in its alphabet, and is on the key of d."""
_CYRILLIC_A = re.compile("(?<![а-џґ])а(?![а-џґ])", re.IGNORECASE)
"""It looks like a, and is what a Russian keyboard types for the key of f."""

TypedSquare = Square | int
"""This is a coordinate, or a bare number whose meaning depends on the game."""


def in_latin(typed: str) -> str:
    """Return the text in plain small letters and digits, from whichever keyboard."""
    return unicodedata.normalize("NFKC", typed).casefold().translate(_SAME_LETTERS)


def read_squares(
    position: Position, typed: str, selected: Square | None = None
) -> tuple[TypedSquare, ...]:
    """Return the squares named in `typed`, in order. Raises MoveError."""
    if len(typed) > LONGEST_TEXT:
        raise UnreadableError(CommonFault.NOT_A_MOVE, position)
    if _is_legal_with_f(position, typed, selected):
        raise AmbiguousError(CommonFault.DOUBTFUL_LETTER, position)
    text = _SHORT_AND.sub(" ", in_latin(typed))
    unjoined = _AND_OR_A_COLUMN.sub(" ", text)
    readings = _readings_of(text) or _readings_of(unjoined)
    if not readings:
        if _readings_of(_OTHER_CYRILLIC.sub("a", unjoined)):
            raise AmbiguousError(CommonFault.DOUBTFUL_LETTER, position)
        raise UnreadableError(CommonFault.NOT_A_MOVE, position)
    if len(readings) > 1:
        raise AmbiguousError(CommonFault.SEVERAL_READINGS, position)
    return readings.pop()


def fit(position: Position, typed: str) -> tuple[bool, bool]:
    """Tell whether the text stays on this grid, and whether it has enough squares for a move."""
    try:
        named = read_squares(position, typed)
    except MoveError:
        return False, False
    is_on_grid = all(isinstance(each, int) or each.is_on_grid(position.size) for each in named)
    is_pair = len(named) > 1 or (isinstance(named[0], int) and named[0] > 9)  # 19 is 1 and 9.
    return is_on_grid, is_pair == (len(position.legal_moves[0].squares) > 1)


def _is_legal_with_f(position: Position, typed: str, selected: Square | None) -> bool:
    with_f, count = _CYRILLIC_A.subn("f", typed)
    with suppress(MoveError):
        return count > 0 and bool(position.parse(with_f, selected))
    return False


def _readings_of(text: str) -> set[tuple[TypedSquare, ...]]:
    tokens = [token for token in _TOKEN.findall(text) if token not in _FILLERS]
    if not 0 < len(tokens) <= _MOST_TOKENS or max(map(len, tokens)) > _LONGEST_NUMBER:
        return set()
    return set(_readings(tokens))


def _readings(tokens: Sequence[str]) -> Iterator[tuple[TypedSquare, ...]]:
    """Return every way to group the tokens so that each letter has a number beside it."""
    if not tokens:
        yield ()
        return
    if tokens[0].isdecimal():
        yield from ((int(tokens[0]), *rest) for rest in _readings(tokens[1:]))
    if len(tokens) > 1:
        for letter, number in ((tokens[0], tokens[1]), (tokens[1], tokens[0])):
            if len(letter) == 1 and letter in ascii_lowercase and number.isdecimal():
                square = Square(int(number) - 1, ascii_lowercase.index(letter))
                yield from ((square, *rest) for rest in _readings(tokens[2:]))
