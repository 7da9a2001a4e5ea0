"""Lays out a Quantum grid, and draws what fills whole squares: grounds, marks and lines."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from functools import lru_cache

from bot.pictures.style import INKS, disc, even, haloed_mark, mark
from bot.rules import Quantum, Reason, Side, Square
from bot.rules.quantum import Line
from bot.rules.quantum import grid as squares_of
from render import Box, Colour, Inset, Point, Scene, Shape, Stroke, Text

_SMALLEST_NUMBERED = 56
"""A smaller square shows its classical mark without the number."""


class Finish(IntEnum):
    """Says how a square's tile is lit."""

    PLAIN = auto()
    FADED = auto()
    """A preview fades the marks that were classical already."""
    PICKED = auto()
    CANDIDATE = auto()
    """This is one of the two squares that a collapse can choose."""
    WINNING = auto()

    @property
    def ground(self) -> Colour:
        """Return the colour of a square that has no classical mark."""
        return _LIT_GROUNDS.get(self, Colour.PANEL)


_LIT_GROUNDS = {Finish.PICKED: Colour.PAPER, Finish.CANDIDATE: Colour.RULE}


@dataclass(slots=True, unsafe_hash=True)
class Grid:
    size: int
    left: int
    top: int
    span: int
    gutter: int = field(init=False)
    pitch: int = field(init=False)
    side: int = field(init=False)
    """This is the side of one square."""

    def __post_init__(self) -> None:
        self.gutter = 10 if self.span > 150 * self.size else 6 if self.span > 70 * self.size else 4
        self.pitch = (self.span + self.gutter) // self.size
        self.side = self.pitch - self.gutter

    def centre_of(self, square: Square) -> Point:
        pitch, half = self.pitch, self.side / 2
        return self.left + square.column * pitch + half, self.top + square.row * pitch + half

    def gutters_around(self, x: float, y: float) -> tuple[Point, Point]:
        """Return the gutters left and right of a point, then those above and below it."""

        def either_side(along: float, edge: int) -> Point:
            before = edge + (along - edge) // self.pitch * self.pitch - self.gutter / 2
            return before, before + self.pitch

        return either_side(x, self.left), either_side(y, self.top)

    def tile(
        self, square: Square, number: int, finish: Finish, frame: Colour | None = None
    ) -> Inset:
        """Return a square with its classical mark, or empty when `number` is 0."""
        tile = _tile(self.side, number, finish)
        return Inset(*self.centre_of(square), _framed(tile, frame) if frame else tile)

    def number_in(self, square: Square, number: int) -> Text:
        """Return the number of a square's classical mark, where its tile has it."""
        return _number(*self.centre_of(square), self.side, number, Colour.WHITE)

    def frame(self, square: Square, colour: Colour) -> Box:
        return _frame(*self.centre_of(square), self.side, colour)


@lru_cache(maxsize=32)
def empty_squares(grid: Grid) -> Inset:
    """Return all of a grid's squares as one inset, so that only the others need be pasted."""
    span, corner = grid.pitch * grid.size - grid.gutter, replace(grid, left=0, top=0)
    tiles = tuple(corner.tile(square, 0, Finish.PLAIN) for square in squares_of(grid.size))
    return Inset(grid.left + span / 2, grid.top + span / 2, Scene(span, span, tiles))


@lru_cache(maxsize=256)
def coordinate_in(grid: Grid, square: Square) -> Inset:
    """Return the name of a square that has nothing else in it."""
    size = even(14 + grid.side / 6)
    name = Text(size, size, str(square), size, Colour.FAINT)
    return Inset(*grid.centre_of(square), Scene(2 * size, 2 * size, (name,), Colour.PANEL))


def _frame(x: float, y: float, side: int, colour: Colour) -> Box:
    thickness = 5 if side + 2 > 100 else 4 if side + 2 >= _SMALLEST_NUMBERED else 3
    return Box(x, y, side + 2, side + 2, colour, _corner(side) + 1, thickness)


@lru_cache(maxsize=512)
def _framed(tile: Scene, colour: Colour) -> Scene:
    side, middle = tile.width + 2, tile.width / 2 + 1
    shapes = Inset(middle, middle, tile), _frame(middle, middle, tile.width, colour)
    return Scene(side, side, shapes)


def _corner(side: int) -> int:
    return min(16, side // 7)


@lru_cache(maxsize=2048)
def _tile(side: int, number: int, finish: Finish) -> Scene:
    middle = side / 2

    def slab(colour: Colour, outline: int = 0) -> Box:
        return Box(middle, middle, side, side, colour, _corner(side), outline)

    if not number:
        return Scene(side, side, (slab(finish.ground),))
    inks = INKS[Side.of_move(number)]
    ground, ink, digits = {
        Finish.WINNING: (inks.bright, inks.shade, Colour.NIGHT),
        Finish.FADED: (Colour.DUSK, inks.bright, Colour.MUTED),
    }.get(finish, (inks.shade, inks.bright, Colour.WHITE))
    shapes = [slab(ground), mark(Side.of_move(number), *_figure(middle, middle, side), ink)]
    if side >= _SMALLEST_NUMBERED:
        shapes.append(_number(middle, middle, side, number, digits))
    return Scene(side, side, tuple(shapes))


def _figure_shift(side: int) -> float:
    """Return how far a classical mark moves up and left, to make room for its number."""
    return 0 if side < _SMALLEST_NUMBERED else round(side * (0.04 if side > 150 else 0.1))


def _figure(x: float, y: float, side: int) -> tuple[float, float, int]:
    """Return the centre and size of the classical mark in the square around `x, y`."""
    shift = _figure_shift(side)
    return x - shift, y - shift, even(side * (0.58 if side > 150 else 0.52 if shift else 0.64))


def _number(x: float, y: float, side: int, number: int, ink: Colour) -> Text:
    if side < _SMALLEST_NUMBERED:
        return Text(x, y, str(number), 26, ink)
    size = even(12 + side * 0.18)
    return Text(x + side / 2 - size * 0.72, y + side / 2 - size * 0.62, str(number), size, ink)


def finished_lines(position: Quantum, grid: Grid) -> Iterator[Shape]:
    """Strike every line. When both sides have one, ring the numbers that decided the game."""
    lines = position.lines
    for line in reversed(lines):
        yield from _strike(line, grid, won=line.side is lines[0].side)
    deciding = {}
    if position.outcome and position.outcome.reason is Reason.EARLIER_LINE:
        won, lost = position.deciding_lines
        deciding = {won.highest: Colour.GOLD, lost.highest: Colour.WHITE}
    # Marks and numbers go back on top: a stroke over them would hide half of an X on a diagonal.
    for square in sorted({square for line in lines for square in line.squares}):
        number = position.classical_at(square)
        owner = Side.of_move(number)
        inks, (x, y) = INKS[owner], grid.centre_of(square)
        colours = (inks.bright, inks.shade, inks.shade)
        if owner is lines[0].side:
            colours = (inks.shade, Colour.WHITE, inks.bright)
        yield from haloed_mark(owner, *_figure(x, y, grid.side), *colours)
        if number in deciding:
            digits = replace(grid.number_in(square, number), colour=Colour.NIGHT)
            yield from _ringed(digits, deciding[number])
        elif grid.side >= _SMALLEST_NUMBERED and _struck_through_number(square, lines):
            yield from _ringed(grid.number_in(square, number), inks.shade)


def _ringed(number: Text, ground: Colour) -> Iterator[Shape]:
    size = even(number.size * 1.3)
    number = replace(number, x=number.x - 1, y=number.y - number.size * 0.1)
    yield disc(number.x, number.y, size + 4, Colour.NIGHT)
    yield disc(number.x, number.y, size, ground)
    yield number


def _struck_through_number(square: Square, lines: tuple[Line, ...]) -> bool:
    """The diagonal from a1 passes through the corner where the numbers are."""
    return any(
        square in line.squares and all(each.row == each.column for each in line.squares)
        for line in lines
    )


def _strike(line: Line, grid: Grid, won: bool) -> Iterator[Shape]:
    """Return a solid stroke for a winning line, and a dotted one for a line that came too late."""
    start, end = (
        complex(*grid.centre_of(square)) - _figure_shift(grid.side) * (1 + 1j)
        for square in (line.squares[0], line.squares[-1])
    )
    overshoot = (end - start) / (grid.size - 1) * 0.3
    start, end = start - overshoot, end + overshoot
    thickness = even(3 + grid.side / 14)
    if won:
        yield Stroke(((start.real, start.imag), (end.real, end.imag)), thickness, Colour.WHITE)
        return
    count = round(abs(end - start) / (thickness * 1.4))
    for step in range(count + 1):
        dot = start + (end - start) * step / count
        yield disc(dot.real, dot.imag, even(thickness * 0.7), Colour.WHITE)
