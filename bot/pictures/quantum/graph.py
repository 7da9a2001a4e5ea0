"""Draws the entanglement graph by itself, with squares as nodes and quantum marks joining them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from bot.language.families.quantum import graph as words
from bot.pictures.picture import Picture
from bot.pictures.quantum.board import emphasis_of
from bot.pictures.quantum.chips import Emphasis, Slot, chip
from bot.pictures.quantum.graph_layout import spread
from bot.pictures.style import INKS, MARGIN, WIDTH, Heading, even, worded
from bot.rules import Quantum, Square
from bot.rules.quantum import QuantumMark
from render import Align, Box, Colour, Scene, Shape, Stroke, Text

_TOP = 76
_LOWEST = 260
_LONGEST_EDGE = 112
_AREA_PER_NODE = 1.9
"""The unit is an edge's length, squared."""
_MOST_SPOKES = 10
"""A square with more marks than this has most of them listed beneath the graph."""
_SPOKES_KEPT = 5
_LIST_COLUMNS = 6
_LIST_ROW = 52


def draw_graph(position: Quantum) -> Picture:
    """Return the whole entanglement graph, away from the grid."""
    return Picture.of(position, graph_scene(position), words.alt_text(position), "graph.png")


def graph_scene(position: Quantum) -> Scene:
    heading = Heading(None, *words.caption(position))
    marks = position.quantum_marks
    if not marks:
        nothing = worded(WIDTH / 2, 190, words.nothing_entangled(), 36, Colour.MUTED)
        return Scene(WIDTH, 340, (*heading.shapes(), nothing))
    listed = _listed_spokes(position)
    drawn = [mark for mark in marks if not any(mark in spokes for spokes in listed.values())]
    bottom, shapes = _network(position, drawn)
    for hub, spokes in listed.items():
        shapes += _spoke_list(position, hub, spokes, bottom)
        bottom += _LIST_ROW * (1 + math.ceil(len(spokes) / _LIST_COLUMNS)) + MARGIN
    return Scene(WIDTH, bottom, (*shapes, *heading.shapes()))


def _listed_spokes(position: Quantum) -> dict[Square, list[QuantumMark]]:
    """Return the marks that each overcrowded square gives up to a list: old dead ends go first."""
    degree = Counter(square for mark in position.quantum_marks for square in mark.pair)
    free = [mark for mark in position.quantum_marks if mark not in position.cycle]
    listed = {}
    for hub in sorted(degree):
        spokes = [mark for mark in free if hub in mark.pair]
        if len(spokes) > _MOST_SPOKES:
            spokes.sort(key=lambda mark: min(degree[square] for square in mark.pair) > 1)
            listed[hub] = sorted(spokes[:-_SPOKES_KEPT])
            free = [mark for mark in free if mark not in listed[hub]]
    return listed


def _network(position: Quantum, marks: Sequence[QuantumMark]) -> tuple[int, list[Shape]]:
    """Return its lower edge and its shapes. A mark is a node too, so that its chip gets room."""
    squares = sorted({square for mark in marks for square in mark.pair})
    nodes: list[Square | int] = [*squares, *(mark.number for mark in marks)]
    index = {node: number for number, node in enumerate(nodes)}
    edges = [(index[square], index[mark.number]) for mark in marks for square in mark.pair]
    on_cycle = {index[node] for number, pair in position.cycle for node in (number, *pair)}

    height = 640 if len(nodes) <= 60 else 640 + 6 * (len(nodes) - 60)
    unit = min(_LONGEST_EDGE, math.sqrt(WIDTH * height / (len(nodes) * _AREA_PER_NODE)))
    size = even(min(76, unit * 0.76))
    border = size + 2 * MARGIN
    # The two marks of a repeated pair have to bow apart.
    bowed = position.cycle if len(position.cycle) == 2 else ()
    straight = [index[mark.number] for mark in marks if mark not in bowed]
    room = (WIDTH - border) / unit, (height - border) / unit
    points = spread(len(nodes), edges, on_cycle, straight, *room)
    xs, ys = [point.real * unit for point in points], [point.imag * unit for point in points]
    height = even(max(max(ys) - min(ys) + border, _LOWEST))
    shift = complex(WIDTH - max(xs) - min(xs), 2 * _TOP + height - max(ys) - min(ys)) / 2
    at = {node: point * unit + shift for node, point in zip(nodes, points, strict=True)}

    shapes: list[Shape] = []
    for mark in marks:
        emphasis = emphasis_of(position, mark.number)
        colour = Colour.GOLD if mark in position.cycle else INKS[mark.side].bright
        middle = at[mark.number]
        path = at[mark.pair.first], middle, at[mark.pair.second]
        thickness = size / (14 if emphasis is Emphasis.PLAIN else 8)
        shapes.append(Stroke(tuple((point.real, point.imag) for point in path), thickness, colour))
        side = even(size * 0.84)
        shapes += chip(mark.number, Slot(middle.real, middle.imag, side, side), emphasis)
    for square in squares:
        ground = Colour.GOLD if index[square] in on_cycle else Colour.PAPER
        shapes += _node(square, at[square].real, at[square].imag, size, ground)
    return _TOP + height, shapes


def _node(square: Square, x: float, y: float, size: int, ground: Colour) -> Iterator[Shape]:
    yield Box(x, y, size, even(size * 0.86), ground, size / 5)
    yield Text(x, y, str(square), even(size * 0.62), Colour.NIGHT)


def _spoke_list(
    position: Quantum, hub: Square, spokes: Sequence[QuantumMark], top: int
) -> Iterator[Shape]:
    middle = top + _LIST_ROW / 2
    yield from _node(hub, MARGIN + 28, middle, 48, Colour.PAPER)
    yield worded(MARGIN + 64, middle, words.also_linked(), 30, Colour.WHITE, Align.LEFT)
    for index, mark in enumerate(spokes):
        row, column = divmod(index, _LIST_COLUMNS)
        x = MARGIN + 26 + column * (WIDTH - 2 * MARGIN) / _LIST_COLUMNS
        y = middle + (row + 1) * _LIST_ROW
        yield Stroke(((x, y), (x + 52, y)), 4, INKS[mark.side].bright)
        yield from chip(mark.number, Slot(x, y, 42, 42), emphasis_of(position, mark.number))
        yield from _node(mark.pair.twin_of(hub), x + 52, y, 46, Colour.PAPER)
