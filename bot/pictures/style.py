"""Holds the look that every picture shares: colours, marks, headings and coordinates."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from string import ascii_lowercase

from bot.language import current
from bot.language.pictures import MARK, state
from bot.rules import Position, Side, Square
from render import Align, BareText, Box, Colour, Cross, Inset, Point, Scene, Shape, Text, text_width

WIDTH = 720
HEIGHT = 780
MARGIN = 18
HEADING_Y = 35
GRID_LEFT = 44
GRID_TOP = 104
GRID_SPAN = 658
_STRIP = 34
_SMALLEST_WORDS = 22


@dataclass(frozen=True, slots=True)
class Inks:
    bright: Colour
    """This is for a dark ground."""
    deep: Colour
    """This is for paper."""
    shade: Colour
    """This is the ground of a square or board that the side holds."""
    ghost: Colour
    """This is barely there, on the shade."""


INKS = {
    Side.X: Inks(Colour.BLUE, Colour.BLUE_DEEP, Colour.BLUE_SHADE, Colour.BLUE_GHOST),
    Side.O: Inks(Colour.ORANGE, Colour.ORANGE_DEEP, Colour.ORANGE_SHADE, Colour.ORANGE_GHOST),
}


@dataclass(frozen=True, slots=True)
class Heading:
    """This is the line above a grid: a title, with `side` drawn where it has MARK, and a note."""

    side: Side | None
    title: str
    note: str = ""

    def shapes(self) -> Iterator[Shape]:
        x: float = MARGIN
        title = self.title
        if self.side:
            before, _, title = map(str.strip, title.partition(MARK))
            if before:
                yield captioned(x, HEADING_Y, before, 36, Colour.WHITE, Align.LEFT)
                x += width_of(before, 36) + 11
            yield Inset(x + 17, HEADING_Y, _heading_mark(self.side))
            x += 45
        if title:
            yield captioned(x, HEADING_Y, title, 36, Colour.WHITE, Align.LEFT)
        room = WIDTH - 2 * MARGIN - x - width_of(title, 36)
        size = size_to_fit(self.note, 28, room)
        if self.note and width_of(self.note, size) <= room:
            right, y = WIDTH - MARGIN, HEADING_Y + 2
            yield captioned(right, y, self.note, size, Colour.MUTED, Align.RIGHT)


def worded(
    x: float, y: float, text: str, size: int, colour: Colour, align: Align = Align.CENTRE
) -> Text:
    """Words in the language being spoken."""
    return Text(x, y, text, size, colour, align, current())


def captioned(x: float, y: float, text: str, size: int, colour: Colour, align: Align) -> BareText:
    """Return words in the language being spoken, for where nothing lies beneath them."""
    return BareText(x, y, text, size, colour, align, current())


@cache
def _heading_mark(side: Side) -> Scene:
    return Scene(34, 34, (mark(side, 17, 17, 34, INKS[side].bright),))


def width_of(text: str, size: int) -> int:
    return text_width(text, size, current())


def size_to_fit(text: str, size: int, room: float) -> int:
    """That size or a smaller one, but never too small to read on a phone."""
    sizes = range(size, _SMALLEST_WORDS, -2)
    return next((each for each in sizes if width_of(text, each) <= room), _SMALLEST_WORDS)


def state_heading(position: Position, note: str) -> Heading:
    side = position.outcome.winner if position.outcome else position.turn
    return Heading(side, state(position), note)


def mark(side: Side, x: float, y: float, size: int, colour: Colour, grown: int = 0) -> Shape:
    """Return an X or an O. `grown` fattens it by that much all round."""
    thickness = round(size * 0.19, 1) + 2 * grown
    if side is Side.X:
        # A cross looks larger than a ring of the same width.
        return Cross(x, y, even(size * 0.9) + 2 * grown, thickness, colour)
    return disc(x, y, size + 2 * grown, colour, thickness)


def haloed_mark(
    side: Side, x: float, y: float, size: int, colour: Colour, halo: Colour, ground: Colour
) -> Iterator[Shape]:
    """Return a mark threaded on a line, which stops at the halo and does not show inside an O."""
    yield mark(side, x, y, size, halo, grown=round(1 + size / 26))
    if side is Side.O:
        yield disc(x, y, size - 4, ground)
    yield mark(side, x, y, size, colour)


def disc(x: float, y: float, size: int, colour: Colour, outline: float = 0) -> Box:
    return Box(x, y, size, size, colour, size / 2, outline)


def pill(x: float, y: float, text: str, size: int, ink: Colour, ground: Colour) -> list[Shape]:
    """Return a label that stays readable over anything."""
    width, height = even(width_of(text, size) + size * 0.9), even(size * 1.4)
    return [
        Box(x, y, width + 6, height + 6, Colour.NIGHT, height),
        Box(x, y, width, height, ground, height),
        worded(x, y, text, size, ink),
    ]


def even(length: float) -> int:
    """Round to an even length, since those centre on the same pixel and give level borders."""
    return 2 * round(length / 2)


@lru_cache(maxsize=256)
def coordinates(
    diagonal: tuple[Point, ...], left: int, top: int, lit: tuple[Square, ...]
) -> tuple[Shape, Shape]:
    """Draw letters above and numbers beside a grid, given the centres of its main diagonal."""
    rows, columns = {square.row for square in lit}, {square.column for square in lit}
    letters, numbers = [], []
    for step, (x, y) in enumerate(diagonal):
        letter_ink = Colour.GOLD if step in columns else Colour.MUTED
        number_ink = Colour.GOLD if step in rows else Colour.MUTED
        letters.append(Text(x, _STRIP / 2, ascii_lowercase[step], 28, letter_ink))
        numbers.append(Text(_STRIP / 2, y - top, str(step + 1), 28, number_ink))
    span = even(diagonal[-1][1] - top + _STRIP)
    return (
        Inset(WIDTH / 2, top - 25, Scene(WIDTH, _STRIP, tuple(letters))),
        Inset(left - 25, top + span / 2, Scene(_STRIP, span, tuple(numbers))),
    )
