"""Reads squares out of text as people type it, whatever the game."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from bot.rules.core import Pair, Position, Square
from bot.rules.errors import AmbiguousError, MoveError, UnreadableError

LONGEST_TEXT = 100
_MOST_TOKENS = 6
_LONGEST_NUMBER = 4
_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_FILLERS = frozenset({"and", "at", "in", "into", "move", "play", "plus", "then", "to", "with"})
# Cyrillic keyboards have letters that look the same as these columns.
_LOOKALIKES = str.maketrans("асеі", "acei")

Place = Square | int
"""A coordinate, or a bare number whose meaning depends on the game."""


def read_places(typed: str, advice: str) -> tuple[Place, ...]:
    """The places named in `typed`, in order. `advice` ends the sentence of any error."""
    unreadable = UnreadableError(f"That doesn't read as a move. {advice}")
    if len(typed) > LONGEST_TEXT:
        raise unreadable
    text = unicodedata.normalize("NFKC", typed).casefold().translate(_LOOKALIKES)
    tokens = [token for token in _TOKEN.findall(text) if token not in _FILLERS]
    if not 0 < len(tokens) <= _MOST_TOKENS or max(map(len, tokens)) > _LONGEST_NUMBER:
        raise unreadable
    readings = set(_readings(tokens))
    if not readings:
        raise unreadable
    if len(readings) > 1:
        raise AmbiguousError(f"That could mean more than one move. {advice}")
    return readings.pop()


def fit(position: Position, typed: str) -> tuple[bool, bool]:
    """Whether the text stays on this grid, and whether it has as many squares as a move needs."""
    try:
        places = read_places(typed, advice="")
    except MoveError:
        return False, False
    squares = [place for place in places if isinstance(place, Square)]
    is_on_grid = all(0 <= step < position.size for square in squares for step in square)
    is_pair = len(places) > 1 or (isinstance(places[0], int) and places[0] > 9)  # 19 is 1 and 9.
    return is_on_grid, is_pair == isinstance(position.legal_moves[0], Pair)


def _readings(tokens: Sequence[str]) -> Iterator[tuple[Place, ...]]:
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
