"""Draws a Quantum position as a scene."""

from collections.abc import Iterator, Sequence

from bot.language.families.quantum import captions
from bot.pictures.quantum.chips import (
    Emphasis,
    Seating,
    Slot,
    overflow_count,
    seat,
    seated_chip,
)
from bot.pictures.quantum.curves import curve
from bot.pictures.quantum.grid import Finish, Grid, coordinate_in, empty_squares, finished_lines
from bot.pictures.quantum.links import Router
from bot.pictures.style import (
    GRID_LEFT,
    GRID_SPAN,
    GRID_TOP,
    HEIGHT,
    INKS,
    WIDTH,
    Heading,
    coordinates,
    even,
    state_heading,
)
from bot.rules import Pair, Quantum, Square
from bot.rules.quantum import QuantumMark
from bot.rules.quantum import grid as squares_of
from render import Colour, Scene, Shape

_LARGEST_LABELLED = 5
"""On larger grids, coordinates in empty squares would be mistaken for chips."""
_MOST_LINKS = 9
"""With more quantum marks than this the grid is crowded, and most links are left to the graph."""


def full_grid(position: Quantum) -> Grid:
    return Grid(position.size, GRID_LEFT, GRID_TOP, GRID_SPAN)


def quantum_scene(
    position: Quantum, selected: Square | None = None, heading: Heading | None = None
) -> Scene:
    heading = heading or quantum_heading(position, selected)
    shapes = quantum_shapes(position, full_grid(position), selected)
    return Scene(WIDTH, HEIGHT, (*shapes, *heading.shapes()))


def quantum_heading(position: Quantum, selected: Square | None = None) -> Heading:
    if position.cycle:
        return Heading(position.turn, *captions.choosing(position))
    return state_heading(position, captions.note(position, selected))


def quantum_shapes(
    position: Quantum, grid: Grid, selected: Square | None = None
) -> Iterator[Shape]:
    linked = _linked_marks(position, selected)
    seatings = _seatings(position, grid, linked, selected)
    lit = position.cycle[-1].pair if position.cycle else (selected,) if selected else ()
    lit_finish = Finish.CANDIDATE if position.cycle else Finish.PICKED
    labelled = grid.size <= _LARGEST_LABELLED and not position.outcome
    winning = winning_squares(position)
    frames = dict.fromkeys(lit, Colour.GOLD)
    if collapsed := position.just_collapsed:
        frames[collapsed] = Colour.WHITE

    yield empty_squares(grid)
    for square, number in zip(squares_of(grid.size), position.classical, strict=True):
        if number or square in frames:
            finish = lit_finish if square in lit else Finish.PLAIN
            finish = Finish.WINNING if square in winning else finish
            yield grid.tile(square, number, finish, frames.get(square))
        elif labelled and square not in seatings:
            yield coordinate_in(grid, square)
    yield from _quantum_marks(position, grid, linked, seatings, dict.fromkeys(lit, lit_finish))
    if position.outcome:
        yield from finished_lines(position, grid)
    diagonal = tuple(grid.centre_of(Square(step, step)) for step in range(grid.size))
    yield from coordinates(diagonal, grid.left, grid.top, lit)


def _quantum_marks(
    position: Quantum,
    grid: Grid,
    linked: Sequence[QuantumMark],
    seatings: dict[Square, Seating],
    lit: dict[Square, Finish],
) -> Iterator[Shape]:
    """Draw the chips with no link, then the links, then the chips that cover their ends."""
    quiet = position.cycle and len(position.quantum_marks) > _MOST_LINKS
    usual, emphases = Emphasis.QUIET if quiet else Emphasis.PLAIN, emphases_in(position)
    numbers = {mark.number for mark in linked}
    on_top: list[Shape] = []
    for square, seating in seatings.items():
        ground = lit[square].ground if square in lit else Colour.PANEL
        for number, slot in seating.slots.items():
            is_on_top, emphasis = number in numbers or square in lit, emphases.get(number, usual)
            chip = seated_chip(number, slot, emphasis, ground, is_over_links=is_on_top)
            if is_on_top:
                on_top.append(chip)
            else:
                yield chip
        if seating.overflow:
            yield overflow_count(*seating.overflow, ground)
    yield from _links(position, grid, linked, seatings)
    yield from on_top


def winning_squares(position: Quantum) -> set[Square]:
    winner = position.outcome and position.outcome.winner
    lines = position.lines if winner else ()
    return {square for line in lines if line.side is winner for square in line.squares}


def emphases_in(position: Quantum) -> dict[int, Emphasis]:
    """Return the marks that stand out, by their numbers."""
    return dict.fromkeys((mark.number for mark in position.cycle), Emphasis.CYCLE) | {
        position.move_number: Emphasis.CLOSING if position.cycle else Emphasis.LATEST,
        position.next_number: Emphasis.COMING,
    }


def emphasis_of(position: Quantum, number: int) -> Emphasis:
    return emphases_in(position).get(number, Emphasis.PLAIN)


def _linked_marks(position: Quantum, selected: Square | None) -> Sequence[QuantumMark]:
    """Return the marks whose link is drawn, most important first."""
    if position.outcome:
        return ()
    cycle, marks = position.cycle[::-1], position.quantum_marks[::-1]
    if len(marks) <= _MOST_LINKS:
        return [*cycle, *(mark for mark in marks if mark not in cycle)]
    latest = [mark for mark in marks[:1] if mark.number == position.next_number - 1]
    return cycle or (selected and position.group_of(selected)) or latest


def _seatings(
    position: Quantum, grid: Grid, linked: Sequence[QuantumMark], selected: Square | None
) -> dict[Square, Seating]:
    marks_in: dict[Square, list[QuantumMark]] = {}
    for mark in position.quantum_marks:
        for square in mark.pair:
            marks_in.setdefault(square, []).append(mark)
    favoured = frozenset(mark.number for mark in position.cycle or linked)
    if selected:
        half_made = QuantumMark(position.next_number, Pair(selected, selected))
        marks_in.setdefault(selected, []).append(half_made)
        favoured |= {half_made.number}
    seatings = {}
    for square, marks in marks_in.items():
        first = favoured.intersection(mark.number for mark in marks)
        seatings[square] = seat(square, grid.centre_of(square), grid.side, tuple(marks), first)
    return seatings


def _obstacles(position: Quantum, grid: Grid, seatings: dict[Square, Seating]) -> Iterator[Slot]:
    """Return what a link must never cover: anything with a number on it."""
    for seating in seatings.values():
        yield from seating.slots.values()
        if seating.overflow:
            yield seating.overflow[0]
    for square, number in zip(squares_of(grid.size), position.classical, strict=True):
        if number:
            digits = grid.number_in(square, number)
            yield Slot(
                digits.x, digits.y, digits.size * len(digits.text) // 2, digits.size * 2 // 3
            )


def _scenery(position: Quantum, grid: Grid, seatings: dict[Square, Seating]) -> Iterator[Slot]:
    """Return what a link had better go round: classical marks, and empty squares' coordinates."""
    for square, number in zip(squares_of(grid.size), position.classical, strict=True):
        if number or (grid.size <= _LARGEST_LABELLED and square not in seatings):
            side = even(grid.side * (0.9 if number else 0.36))
            yield Slot(*grid.centre_of(square), side, side)


def _links(
    position: Quantum, grid: Grid, linked: Sequence[QuantumMark], seatings: dict[Square, Seating]
) -> list[Shape]:
    if not linked:
        return []
    router = Router(grid, _obstacles(position, grid, seatings), _scenery(position, grid, seatings))
    weight = (1 if grid.side > 100 else 0.75) * (1 if len(linked) <= _MOST_LINKS else 0.6)
    shapes: list[Shape] = []
    for mark in linked:
        one, another = (seatings[square].linkable(mark.number) for square in mark.pair)
        if one is None or another is None:
            continue
        path = router.route(one, another)
        emphasis = emphasis_of(position, mark.number)
        colour = Colour.GOLD if mark in position.cycle else INKS[mark.side].bright
        if emphasis is Emphasis.PLAIN:
            dots = curve(path, weight * 5, colour, Colour.PANEL)
        else:
            casing = curve(path, weight * 9 + 5, Colour.NIGHT, Colour.PANEL)
            dots = casing + curve(path, weight * 9, colour, Colour.NIGHT)
        # Routed first, so drawn last: the links that matter most lie on top.
        shapes[:0] = dots
    return shapes
