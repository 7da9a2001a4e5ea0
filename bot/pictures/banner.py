"""Draws a banner, which takes the heading's place to say what the player needs now.

On a phone, the text above a picture is off the screen while the pad is in view.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from bot.language import current
from bot.pictures.style import INKS, WIDTH, mark, size_to_fit, width_of, worded
from bot.rules import Side
from render import Align, Box, Colour, Inset, Scene, Shape

_HEIGHT = 64
_EDGE = 12
_ONE_LINE, _TWO_LINES = 36, 28
"""These are the largest sizes of its words."""
_BREAK = re.compile("(?<=[ 。、，：！？])")


class Tone(Enum):
    PLAIN = Colour.GOLD
    RIGHT = Colour.GREEN
    WRONG = Colour.PINK


@dataclass(frozen=True, slots=True)
class Banner:
    text: str
    tone: Tone = Tone.PLAIN

    def shapes(self, turn: Side | None) -> Iterator[Shape]:
        """The mark of the side to move stands before it."""
        yield Inset(WIDTH / 2, _HEIGHT / 2, _scene(self, turn, current()))


@lru_cache(maxsize=64)
def _scene(banner: Banner, turn: Side | None, _language: str) -> Scene:
    middle, left = _HEIGHT / 2, _HEIGHT if turn else 0
    ground = Box((WIDTH + left) / 2, middle, WIDTH - left, _HEIGHT, banner.tone.value)
    shapes: list[Shape] = [ground]
    if turn:
        shapes.append(mark(turn, middle, middle, 36, INKS[turn].bright))
    lines, size = _fitted(banner.text, WIDTH - left - 2 * _EDGE)
    for number, line in enumerate(lines):
        y = middle + (number - (len(lines) - 1) / 2) * 30 - 1
        shapes.append(worded(left + _EDGE, y, line, size, Colour.NIGHT, Align.LEFT))
    return Scene(WIDTH, _HEIGHT, tuple(shapes))


def _fitted(text: str, room: int) -> tuple[list[str], int]:
    """Return one line, or the most even two if their letters can be larger, and their size."""
    size = size_to_fit(text, _ONE_LINE, room)
    if size >= _TWO_LINES:
        return [text], size

    def widest(lines: list[str]) -> int:
        return max(width_of(line, _TWO_LINES) for line in lines)

    breaks = (found.start() for found in _BREAK.finditer(text))
    lines = min(([text[:at].strip(), text[at:]] for at in breaks), key=widest, default=[text])
    return lines, min(size_to_fit(line, _TWO_LINES, room) for line in lines)
