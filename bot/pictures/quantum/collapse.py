"""Draws a pending collapse: the cycle above, and what each choice would leave below it."""

from collections.abc import Iterator
from functools import cache

from bot.language.families.quantum import captions
from bot.pictures.quantum.board import quantum_heading, quantum_shapes, winning_squares
from bot.pictures.quantum.grid import Finish, Grid, empty_squares, finished_lines
from bot.pictures.style import (
    GRID_TOP,
    INKS,
    MARGIN,
    WIDTH,
    captioned,
    disc,
    even,
    pill,
    size_to_fit,
    width_of,
)
from bot.rules import Quantum, Square
from bot.rules.quantum import grid as squares_of
from render import Align, Colour, Inset, Scene, Shape

# With these, the picture and its buttons take the same room on a phone as any other turn's.
_MAIN_SPAN = 634
"""On a smaller grid, a square of 8×8 would have room for only one chip."""
_PREVIEW = 236
_CAPTION = 60
_COLUMN = 330
"""Each choice has a column this wide, for its caption and its small grid."""


def collapse_scene(position: Quantum, *, headed: bool = True) -> Scene:
    shapes = list(quantum_shapes(position, _main_grid(position)))
    for square, grid in preview_grids(position).items():
        shapes += _preview(position, square, grid)
    if headed:
        shapes += quantum_heading(position).shapes()
    return Scene(WIDTH, grid.top + grid.span + 12, tuple(shapes))


def _main_grid(position: Quantum) -> Grid:
    return Grid(position.size, (WIDTH - _MAIN_SPAN) // 2, GRID_TOP, _MAIN_SPAN)


def preview_grids(position: Quantum) -> dict[Square, Grid]:
    """Return each choice's small grid, in the order of the two buttons."""
    top, inset = GRID_TOP + _MAIN_SPAN + _CAPTION, MARGIN + (_COLUMN - _PREVIEW) // 2
    lefts = inset, WIDTH - inset - _PREVIEW
    return {
        square: Grid(position.size, left, top, _PREVIEW)
        for square, left in zip(position.cycle[-1].pair, lefts, strict=True)
    }


def _preview(before: Quantum, chosen: Square, grid: Grid) -> Iterator[Shape]:
    after = before.play(chosen)
    winning = winning_squares(after)
    entangled = {square for mark in after.quantum_marks for square in mark.pair}
    yield empty_squares(grid)
    for square, number in zip(squares_of(grid.size), after.classical, strict=True):
        if number:
            finish = Finish.FADED if before.classical_at(square) else Finish.PLAIN
            finish = Finish.WINNING if square in winning else finish
            yield grid.tile(square, number, finish, Colour.GOLD if square == chosen else None)
        elif square in entangled:
            yield Inset(*grid.centre_of(square), _dot(even(4 + grid.side / 8)))
    yield from finished_lines(after, grid)

    left, y = grid.left - (_COLUMN - _PREVIEW) // 2, grid.top - 32
    choice, result = captions.choice(before, chosen), captions.result(after)
    yield captioned(left + 2, y, choice, 34, Colour.GOLD, Align.LEFT)
    right, room = left + _COLUMN, _COLUMN - width_of(choice, 34) - 12
    if after.outcome is None:
        size = size_to_fit(result, 26, room)
        yield captioned(right - 2, y + 2, result, size, Colour.MUTED, Align.RIGHT)
        return
    winner = after.outcome.winner
    ground = INKS[winner].bright if winner else Colour.WHITE
    size = size_to_fit(result, 30, room - 26)
    yield from pill(right - width_of(result, size) / 2 - 14, y, result, size, Colour.NIGHT, ground)


@cache
def _dot(size: int) -> Scene:
    return Scene(size, size, (disc(size / 2, size / 2, size, Colour.MUTED),), Colour.PANEL)
