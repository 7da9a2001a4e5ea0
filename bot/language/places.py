"""Reads a move that is typed as places, such as "top left", in English or the language spoken."""

import re
from collections.abc import Sequence
from functools import cache

from bot.language import ENGLISH, NP_, current, speaking
from bot.language.families.ultimate.boards import board_name
from bot.language.markup import for_matching
from bot.rules import Position, Square, Ultimate
from bot.rules.errors import AmbiguousError, CommonFault
from bot.rules.typed import LONGEST_TEXT
from bot.rules.ultimate import SQUARES

# Translators: a line for each of the nine places, in reading order, with the ways in which
# people type it. Case, accents, spaces and hyphens do not matter.
_NAMES = NP_(
    "typed",
    "top left, upper left, left top\n"
    "top centre, top center, top middle, up\n"
    "top right, upper right, right top\n"
    "centre left, center left, middle left\n"
    "center, middle\n"
    "centre right, center right, middle right\n"
    "bottom left, lower left, left bottom\n"
    "bottom centre, bottom center, bottom middle, down\n"
    "bottom right, lower right, right bottom",
)
# Translators: words that people type around those, which are passed over.
_FILLERS = NP_("typed", "and, the, in, board, square, corner")
_WITHIN_A_NAME = re.compile(r"[\s'-]")
_PUNCTUATION = re.compile(r"\W")

_Reading = tuple[int, ...]
"""It holds places, each numbered from 0 to 8 in reading order."""


def as_squares(position: Position, typed: str) -> str:
    """Return what `Position.parse` can read, or the text itself unless it is all places."""
    if len(typed) > LONGEST_TEXT or not (readings := _readings(_squashed(typed))):
        return typed
    if len(readings) > 1:
        raise AmbiguousError(CommonFault.SEVERAL_READINGS, position)
    return _written(position, readings.pop()) or typed


def _written(position: Position, places: Sequence[int]) -> str:
    match position, places:
        case Ultimate(), [cell]:
            return str(cell + 1)
        case Ultimate(), [board, cell]:
            return str(SQUARES[board][cell])
    steps = [divmod(place, 3) for place in places]
    if position.size % 2 == 0 and any(1 in each for each in steps):
        return ""  # Such a grid has corners, but no middle.
    half = (position.size - 1) / 2
    return " ".join(str(Square(int(row * half), int(column * half))) for row, column in steps)


def _readings(text: str) -> set[_Reading]:
    """Return the ways to read it in fewest places, so that "top left" is one and not two."""
    words = _words(current())
    up_to: dict[int, set[_Reading]] = {0: {()}}
    for start in range(len(text)):
        for so_far in _shortest(up_to.get(start, set())):
            for word, places in words.items():
                if len(so_far + places) <= 2 and text.startswith(word, start):
                    up_to.setdefault(start + len(word), set()).add(so_far + places)
    return _shortest(up_to.get(len(text), set())) - {()}


def _shortest(readings: set[_Reading]) -> set[_Reading]:
    fewest = min(map(len, readings), default=0)
    return {each for each in readings if len(each) == fewest}


@cache
def _words(language: str) -> dict[str, _Reading]:
    words: dict[str, _Reading] = {",": ()}
    for each in (ENGLISH, language):
        with speaking(each):
            words |= {_squashed(word): () for word in _FILLERS().split(",")}
            for place, line in enumerate(_NAMES().splitlines()):
                words |= {
                    _squashed(name): (place,) for name in (board_name(place), *line.split(","))
                }
    return words


def _squashed(text: str) -> str:
    return _PUNCTUATION.sub(",", _WITHIN_A_NAME.sub("", for_matching(text)))
