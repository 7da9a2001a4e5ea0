"""A Quantum grid's geometry, and what fills whole squares: grounds, classical marks and lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from bot.pictures.style import INKS, disc, even, mark
from bot.rules import Quantum, Side, Square
from bot.rules.quantum import Line
from render import Box, Colour, Inset, Point, Scene, Shape, Stroke, Text

_TOO_SMALL_FOR_A_MARK = 56


class Finish(Enum):
    """How a square's tile is lit."""

    PLAIN = auto()
    FADED = auto()
    PAPER = auto()
    WINNING = auto()


@dataclass(frozen=True, slots=True)
class Grid:
    size: int
    left: int
    top: int
    span: int

    @property
    def gutter(self) -> int:
        return 10 if self.span > 150 * self.size else 6 if self.span > 70 * self.size else 4

    @property
    def pitch(self) -> int:
        return (self.span + self.gutter) // self.size

    @property
    def side(self) -> int:
        """The side of one square."""
        return self.pitch - self.gutter

    def centre_of(self, square: Square) -> Point:
        pitch, half = self.pitch, self.side / 2
        return self.left + square.column * pitch + half, self.top + square.row * pitch + half

    def gutters_around(self, x: float, y: float) -> tuple[Point, Point]:
        """The gutters left and right of a point, then those above and below it."""

        def either_side(place: float, edge: int) -> Point:
            before = edge + (place - edge) // self.pitch * self.pitch - self.gutter / 2
            return before, before + self.pitch

        return either_side(x, self.left), either_side(y, self.top)

    def tile(self, square: Square, number: int, finish: Finish) -> Inset:
        """A square with its classical mark, or empty when `number` is 0."""
        return Inset(*self.centre_of(square), _tile(self.side, number, finish))

    def frame(self, square: Square, colour: Colour) -> Box:
        side = self.side + 2
        thickness = 5 if side > 100 else 4 if side > _TOO_SMALL_FOR_A_MARK else 3
        return Box(*self.centre_of(square), side, side, colour, _corner(self.side) + 1, thickness)


def _corner(side: int) -> int:
    return min(16, side // 7)


@lru_cache(maxsize=1024)
def _tile(side: int, number: int, finish: Finish) -> Scene:
    middle = side / 2

    def slab(colour: Colour, outline: int = 0) -> Box:
        return Box(middle, middle, side, side, colour, _corner(side), outline)

    if not number:
        grounds = {Finish.PAPER: Colour.PAPER, Finish.FADED: Colour.DUSK}
        return Scene(side, side, (slab(grounds.get(finish, Colour.PANEL)),))
    owner = Side.of_move(number)
    inks = INKS[owner]
    ground, ink, digits = {
        Finish.WINNING: (inks.bright, inks.shade, Colour.NIGHT),
        Finish.FADED: (Colour.DUSK, inks.bright, Colour.MUTED),
    }.get(finish, (inks.shade, inks.bright, Colour.WHITE))
    if side < _TOO_SMALL_FOR_A_MARK:
        figure = mark(owner, middle, middle, even(side * 0.64), ink)
        return Scene(side, side, (slab(ground), figure))
    at = side * (0.45 if side > 150 else 0.4)
    figure = mark(owner, at, at, even(side * (0.58 if side > 150 else 0.54)), ink)
    x, y, size = _number_place(side)
    return Scene(side, side, (slab(ground), figure, Text(x, y, str(number), size, digits)))


def _number_place(side: int) -> tuple[float, float, int]:
    """A classical mark's number: its centre within the square, and its size."""
    size = even(12 + side * 0.18)
    return side - size * 0.68, side - size * 0.56, size


def finished_lines(position: Quantum, grid: Grid) -> Iterator[Shape]:
    """Strike every line. When both sides have one, ring the numbers that decided the game."""
    lines = position.lines
    for line in reversed(lines):
        yield from _strike(line, grid, won=line.side is lines[0].side)
    rival = next((line for line in lines if line.side is not lines[0].side), None)
    struck = {square for line in lines for square in line.squares}
    if grid.side < _TOO_SMALL_FOR_A_MARK:
        return
    deciding = {lines[0].highest: Colour.GOLD, rival.highest: Colour.WHITE} if rival else {}
    dx, dy, size = _number_place(grid.side)
    for square in sorted(struck):
        number = position.classical_at(square)
        x, y = grid.centre_of(square)
        x, y = x + dx - grid.side / 2, y + dy - grid.side / 2
        if number in deciding:
            yield disc(x - 3, y - 5, even(size * 1.5) + 6, Colour.NIGHT)
            yield disc(x - 3, y - 5, even(size * 1.5), deciding[number])
            yield Text(x - 3, y - 5, str(number), size, Colour.NIGHT)
        elif (square.row == square.column) and any(_is_falling(line) for line in lines):
            # This diagonal is struck through the corner where the numbers are.
            yield disc(x, y, even(size * 1.25), INKS[Side.of_move(number)].shade)
            yield Text(x, y, str(number), size, Colour.WHITE)


def _is_falling(line: Line) -> bool:
    return all(square.row == square.column for square in line.squares)


def _strike(line: Line, grid: Grid, won: bool) -> Iterator[Shape]:
    """A solid stroke for a winning line, and a dotted one for a line that came too late."""
    side = grid.side
    shift = 0 if side < _TOO_SMALL_FOR_A_MARK else side * (0.05 if side > 150 else 0.1)
    start, end = (
        complex(*grid.centre_of(square)) - shift * (1 + 1j)
        for square in (line.squares[0], line.squares[-1])
    )
    overshoot = (end - start) / (grid.size - 1) * 0.33
    start, end = start - overshoot, end + overshoot
    thickness = even(3 + side / 24)
    casing = INKS[line.side].shade
    if won:
        ends = (start.real, start.imag), (end.real, end.imag)
        yield Stroke(ends, thickness * 1.6, casing)
        yield Stroke(ends, thickness, Colour.WHITE)
        return
    count = round(abs(end - start) / (thickness * 2.4))
    for step in range(count + 1):
        dot = start + (end - start) * step / count
        yield disc(dot.real, dot.imag, thickness + 4, casing)
        yield disc(dot.real, dot.imag, thickness, Colour.WHITE)
