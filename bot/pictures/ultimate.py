"""Draws an Ultimate position as a scene."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from bot.language.families.ultimate import captions
from bot.pictures.figures import Figures
from bot.pictures.moment import Choices
from bot.pictures.style import (
    GRID_LEFT,
    GRID_TOP,
    HEIGHT,
    INKS,
    WIDTH,
    Heading,
    coordinates,
    haloed_mark,
    mark,
    state_heading,
)
from bot.rules import Side, Square, Ultimate
from bot.rules.ultimate import SQUARES, board_of
from render import Box, Colour, Cutout, Hatch, Inset, Point, Scene, Shape, Stroke, Text

CELL = 70
_BOARD = 3 * CELL
_GUTTER = 14
_CORNER = 16
_FRAME = 5
_SMALL_MARK = 44
_LARGE_MARK = 144


class _Look(Enum):
    RESTING = auto()
    LIT = auto()
    AVAILABLE = auto()
    """Open on a free move, while another board is picked."""
    DRAWN = auto()
    TAKEN = auto()
    WINNING = auto()


def centre_of(square: Square) -> Point:
    def along(step: int) -> float:
        return step * CELL + step // 3 * _GUTTER + CELL / 2

    return GRID_LEFT + along(square.column), GRID_TOP + along(square.row)


_DIAGONAL = tuple(centre_of(Square(step, step)) for step in range(9))


@dataclass(frozen=True, slots=True)
class UltimateArtist:
    position: Ultimate
    lingers = False

    def board(self, selected: Square | None, *, headed: bool = True) -> Scene:
        lit = (board_of(selected),) if selected else self.position.lit_boards
        if headed:
            return self._headed(lit, None)
        return Scene(WIDTH, HEIGHT, tuple(_shapes(self.position, lit)))

    def frame(self, heading: Heading | None, *, stopped: bool = False) -> Scene:
        return self._headed(() if stopped else self.position.lit_boards, heading)

    def moment(self, choices: Choices) -> Scene:
        shapes = _shapes(self.position, self.position.lit_boards)
        for badge, move in choices.items():
            x, y = centre_of(*move.squares)
            shapes.append(Box(x, y, CELL, CELL, Colour.NIGHT, 16))
            shapes += badge.shapes(x, y, CELL - 14)
        return Scene(WIDTH, HEIGHT, tuple(shapes))

    def figured(self, figures: Figures) -> Iterator[Shape]:
        for square in figures.by_square:  # A figure takes the coordinate's place.
            yield Box(*centre_of(square), CELL - 12, CELL - 12, Colour.PAPER, 12)
        yield from figures.shapes(centre_of, 30)

    def _headed(self, lit: tuple[int, ...], heading: Heading | None) -> Scene:
        heading = heading or state_heading(self.position, captions.note(self.position, lit))
        return Scene(WIDTH, HEIGHT, (*_shapes(self.position, lit), *heading.shapes()))


def _shapes(position: Ultimate, lit: tuple[int, ...]) -> list[Shape]:
    lit_squares = SQUARES[lit[0]] if len(lit) == 1 else ()
    looks = [_look_of(position, board, lit) for board in range(9)]

    shapes: list[Shape] = [
        Inset(*_board_centre(board), _panel(look, position.owner_of(board)))
        for board, look in enumerate(looks)
    ]
    for board, look in enumerate(looks):
        shapes += _contents(position, board, look)
    shapes += _winning_line(position)
    shapes += _last_move(position, looks)
    shapes += coordinates(_DIAGONAL, GRID_LEFT, GRID_TOP, lit_squares)
    return shapes


def _look_of(position: Ultimate, board: int, lit: tuple[int, ...]) -> _Look:
    if position.owner_of(board):
        return _Look.WINNING if board in (position.winning_line or ()) else _Look.TAKEN
    if position.is_closed(board):
        return _Look.DRAWN
    if board in lit:
        return _Look.LIT
    return _Look.AVAILABLE if lit and position.free_move else _Look.RESTING


@cache
def _board_centre(board: int) -> Point:
    return centre_of(SQUARES[board][4])


@cache
def _panel(look: _Look, owner: Side | None) -> Scene:
    """Return a board with no small marks, and half of the gutter around it."""
    span = _BOARD + _GUTTER
    middle = span / 2

    def slab(colour: Colour, grown: int = 0, outline: int = 0) -> Box:
        side = _BOARD + 2 * grown
        return Box(middle, middle, side, side, colour, _CORNER + grown, outline)

    def rules(colour: Colour) -> Iterator[Shape]:
        for offset in (-CELL / 2, CELL / 2):
            yield Box(middle + offset, middle, 4, _BOARD - 20, colour, 2)
            yield Box(middle, middle + offset, _BOARD - 20, 4, colour, 2)

    shapes: list[Shape]
    if owner and look is _Look.WINNING:
        shapes = [slab(INKS[owner].bright)]
    elif owner:
        inks = INKS[owner]
        shapes = [slab(inks.shade), slab(inks.ghost, outline=3)]
        shapes.append(mark(owner, middle, middle, _LARGE_MARK, inks.bright))
    elif look is _Look.LIT:
        shapes = [slab(Colour.GOLD, _FRAME), slab(Colour.PAPER, -1), *rules(Colour.PAPER_RULE)]
    elif look is _Look.DRAWN:
        shapes = [slab(Colour.DUSK), Hatch(middle, middle, _BOARD, _BOARD, Colour.PANEL, _CORNER)]
        shapes += [Box(middle, middle + dy, 104, 22, Colour.MUTED, 11) for dy in (-23, 23)]
    else:
        shapes = [slab(Colour.PANEL), *rules(Colour.RULE)]
        if look is _Look.AVAILABLE:
            shapes.append(slab(Colour.GOLD, 2, outline=4))
    return Scene(span, span, tuple(shapes))


def _contents(position: Ultimate, board: int, look: _Look) -> Iterator[Shape]:
    if position.is_closed(board):
        return
    crosses, noughts = position.cells(Side.X, board), position.cells(Side.O, board)
    for cell, square in enumerate(SQUARES[board]):
        side = Side.X if crosses >> cell & 1 else Side.O if noughts >> cell & 1 else None
        if side:
            yield _small_mark(square, side, look is _Look.LIT)
        elif look is _Look.LIT:
            yield _playable(square)


@cache
def _small_mark(square: Square, side: Side, lit: bool) -> Inset:
    ink, ground = (INKS[side].deep, Colour.PAPER) if lit else (INKS[side].bright, Colour.PANEL)
    shape = mark(side, _SMALL_MARK / 2, _SMALL_MARK / 2, _SMALL_MARK, ink)
    return Inset(*centre_of(square), Scene(_SMALL_MARK, _SMALL_MARK, (shape,), ground))


@cache
def _playable(square: Square) -> Inset:
    """An empty lit square shows its coordinate, as its button does."""
    label = Text(22, 22, str(square), 28, Colour.PAPER_INK)
    return Inset(*centre_of(square), Scene(44, 44, (label,), Colour.PAPER))


def _winning_line(position: Ultimate) -> Iterator[Shape]:
    if not (line := position.winning_line) or not (winner := position.owner_of(line[0])):
        return
    (x1, y1), (x2, y2) = _board_centre(line[0]), _board_centre(line[2])
    dx, dy = (x2 - x1) * 0.19, (y2 - y1) * 0.19
    ends = (x1 - dx, y1 - dy), (x2 + dx, y2 + dy)
    # The stroke passes behind the marks: over them, it would hide half of an X on a diagonal.
    yield Stroke(ends, 22, Colour.WHITE)
    inks = INKS[winner]
    for x, y in map(_board_centre, line):
        yield from haloed_mark(winner, x, y, _LARGE_MARK, inks.shade, Colour.WHITE, inks.bright)


def _last_move(position: Ultimate, looks: list[_Look]) -> Iterator[Shape]:
    """The newest mark is cut out of a solid tile, which shows on any ground."""
    if not position.moves:
        return
    square, side = position.moves[-1], Side.of_move(len(position.moves))
    board = board_of(square)
    look = _Look.TAKEN if position.is_closed(board) else looks[board]
    yield Cutout(*centre_of(square), _newest_mark(side, look))


@cache
def _newest_mark(side: Side, look: _Look) -> Scene:
    inks, is_lit = INKS[side], look is _Look.LIT
    if look is _Look.TAKEN:
        tile = Box(30, 30, 56, 56, Colour.NIGHT, 16), Box(30, 30, 48, 48, Colour.WHITE, 12)
        return Scene(60, 60, (*tile, mark(side, 30, 30, 32, inks.deep)))
    fill, ink = (inks.deep, Colour.WHITE) if is_lit else (inks.bright, Colour.NIGHT)
    shapes = Box(30, 30, 60, 60, fill, 12), mark(side, 30, 30, 42, ink)
    return Scene(60, 60, shapes, Colour.PAPER if is_lit else Colour.PANEL)
