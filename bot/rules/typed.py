"""Reads squares out of text as people type it, whatever the game."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from bot.rules.core import Position, Square
from bot.rules.errors import AmbiguousError, CommonFault, MoveError, UnreadableError

LONGEST_TEXT = 100
_MOST_TOKENS = 6
_LONGEST_NUMBER = 4
_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_FILLERS = frozenset({"and", "at", "in", "into", "move", "play", "plus", "then", "to", "with"})
# Cyrillic keyboards have letters that look the same as these columns.
LOOKALIKES = str.maketrans("асеі", "acei")

TypedSquare = Square | int
"""A coordinate, or a bare number whose meaning depends on the game."""


def read_squares(position: Position, typed: str) -> tuple[TypedSquare, ...]:
    """The squares named in `typed`, in order. Raises MoveError."""
    unreadable = UnreadableError(CommonFault.NOT_A_MOVE, position)
    if len(typed) > LONGEST_TEXT:
        raise unreadable
    text = unicodedata.normalize("NFKC", typed).casefold().translate(LOOKALIKES)
    tokens = [token for token in _TOKEN.findall(text) if token not in _FILLERS]
    if not 0 < len(tokens) <= _MOST_TOKENS or max(map(len, tokens)) > _LONGEST_NUMBER:
        raise unreadable
    readings = set(_readings(tokens))
    if not readings:
        raise unreadable
    if len(readings) > 1:
        raise AmbiguousError(CommonFault.SEVERAL_READINGS, position)
    return readings.pop()


def fit(position: Position, typed: str) -> tuple[bool, bool]:
    """Whether the text stays on this grid, and whether it has as many squares as a move needs."""
    try:
        named = read_squares(position, typed)
    except MoveError:
        return False, False
    is_on_grid = all(isinstance(each, int) or each.is_on_grid(position.size) for each in named)
    is_pair = len(named) > 1 or (isinstance(named[0], int) and named[0] > 9)  # 19 is 1 and 9.
    return is_on_grid, is_pair == (len(position.legal_moves[0].squares) > 1)


def _readings(tokens: Sequence[str]) -> Iterator[tuple[TypedSquare, ...]]:
    """Every way to group the tokens so that each letter has a number beside it."""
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
