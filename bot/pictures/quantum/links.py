"""Routes the link between twin marks around the other marks.

A link that ran behind a third mark would suggest a pair that does not exist. So each link tries
a fan of curves against a coarse map of the picture, and takes the cheapest that touches no chip.
When every curve is blocked it follows the gutters between squares, which are always clear.
Points are complex numbers here: x + yj.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from bot.pictures.quantum.chips import Slot
from bot.pictures.quantum.grid import Grid

_Paths = NDArray[np.complexfloating]
_Costs = NDArray[np.floating]
_Indexes = NDArray[np.intp]
_Window = tuple[slice, slice]

_GRAIN = 4
"""Pixels to one cell of the map."""
_CELLS = 256
"""The map has this many along each side, from the corner of the picture. Most are its wall."""
_SAMPLES = 81
_LONGEST_STEP = 11
_CLEARANCE = 4
_COMFORT = 14
_CORNER = 12
# What a pixel of link costs, beyond its length, wherever it runs.
_NEAR_CHIP = 2
_ON_LINK = 4
_ON_SCENERY = 3
_GRAZING = 10_000
_ON_CHIP = 1_000_000

_T = np.linspace(0, 1, _SAMPLES, dtype=np.float32)
_EARLY, _LATE = 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T)
"""Each of a cubic curve's two handles pulls this strongly, along its length."""
_BENDS = np.array(list(product((0, 0.12, -0.12, 0.25, -0.25, 0.45, -0.45), repeat=2)), np.float32)
_ARCS = _T + 1j * (_BENDS[:, :1] * _EARLY + _BENDS[:, 1:] * _LATE)
"""These are gentle curves from 0 to 1."""
# An even arc looks better than an S, and than a straight line, which gets lost along a row.
_UGLINESS = 1 + 0.3 * abs(_BENDS[:, 0] - _BENDS[:, 1]) + 0.08 * ~_BENDS.any(axis=1)
_HANDLES = np.outer((90, 220), np.exp(2j * np.pi * np.arange(8) / 8)).astype(np.complex64).ravel()
_LOOPS = (_HANDLES[:, None, None] * _EARLY + _HANDLES[:, None] * _LATE).reshape(-1, _SAMPLES)
"""These detours, in pixels, leave and arrive in any direction."""
_BESIDE = np.array([0, 1, -1, 2, -2, _CELLS, -_CELLS, 2 * _CELLS, -2 * _CELLS])[:, None]
_EASE = _T**2 * (3 - 2 * _T)


class Router:
    def __init__(self, grid: Grid, chips: Iterable[Slot], scenery: Iterable[Slot]) -> None:
        """Links keep off the chips, and off the scenery when there is a short way round."""
        self._grid = grid
        self._tolls = _empty_map(grid).copy()
        for slot in scenery:
            self._tolls[_window(slot, 0)] += _ON_SCENERY
        for slot in chips:
            window, tolls = _footprint(slot)
            self._tolls[window] += tolls

    def route(self, one: Slot, another: Slot) -> _Paths:
        ends = [_footprint(one), _footprint(another)]
        before = [(window, self._tolls[window].copy()) for window, _ in ends]
        for window, tolls in ends:
            self._tolls[window] -= tolls
        for slot in (one, another):  # What a chip hides of its own link costs only its length.
            self._tolls[_window(slot, -min(slot.width, slot.height) // 7)] = 1
        path = self._best_path(complex(one.x, one.y), complex(another.x, another.y))
        for window, tolls in before:
            self._tolls[window] = tolls
        self._tolls.ravel()[_cells(path) + _BESIDE] += _ON_LINK
        return path

    def _best_path(self, start: complex, end: complex) -> _Paths:
        """Return the best of the first kind of path that has a clear one."""
        for paths, lengths in _curves(start, end):
            tolls = self._tolls.take(_cells(paths))
            best = np.einsum("ij,ij->i", tolls, lengths).argmin()
            if tolls[best].max() < _GRAZING:
                return np.asarray(paths[best])
        paths = np.array([_rounded(way) for way in self._by_gutters(start, end)], np.complex64)
        tolls = self._tolls.take(_cells(paths))
        # A gutter is narrow, so passing close to a chip there cannot be helped.
        tolls[tolls < _ON_CHIP] %= _GRAZING
        return np.asarray(paths[(tolls * _lengths(paths)).sum(axis=1).argmin()])

    def _by_gutters(self, start: complex, end: complex) -> Iterator[list[complex]]:
        for (leave, first), (arrive, last) in product(self._exits(start), self._exits(end)):
            if first == last:
                yield [start, leave, *([] if _in_line(leave, arrive) else [first]), arrive, end]
                continue
            for turn in (complex(first.real, last.imag), complex(last.real, first.imag)):
                yield [start, leave, first, turn, last, arrive, end]

    def _exits(self, point: complex) -> Iterator[tuple[complex, complex]]:
        """List the ways out of a square: to one of its two nearest gutters, then to a corner."""
        xs, ys = self._grid.gutters_around(point.real, point.imag)
        x = min(xs, key=lambda gutter: abs(gutter - point.real))
        y = min(ys, key=lambda gutter: abs(gutter - point.imag))
        yield from ((complex(x, point.imag), complex(x, corner)) for corner in ys)
        yield from ((complex(point.real, y), complex(corner, y)) for corner in xs)


def _curves(start: complex, end: complex) -> Iterator[tuple[_Paths, _Costs]]:
    """Give the kinds of curve, handsomest first, with what each point's toll counts for."""
    stride = next((n for n in (4, 2) if n * abs(end - start) < _LONGEST_STEP * _SAMPLES / 1.3), 1)
    arcs, weights = _arcs(stride)
    yield start + (end - start) * arcs, weights
    loops = start + (end - start) * _EASE + _LOOPS
    yield loops, _lengths(loops)


@cache
def _arcs(stride: int) -> tuple[_Paths, _Costs]:
    arcs = np.ascontiguousarray(_ARCS[:, ::stride], np.complex64)
    return arcs, (_lengths(arcs) * _UGLINESS[:, None]).astype(np.float32)


def _lengths(paths: _Paths) -> _Costs:
    """Return how far each point is from the one before."""
    return np.asarray(abs(np.diff(paths, prepend=paths[:, :1])))


def _cells(points: _Paths) -> _Indexes:
    """Return where they are in the flattened map. A point beyond it is in its wall."""
    across_and_down = np.minimum(points.view(np.float32) * (1 / _GRAIN), _CELLS - 1)
    # With 256 cells to a side, a column's byte and then a row's make up the index.
    return np.asarray(np.maximum(across_and_down, 0).astype(np.uint8).view("<u2"), np.intp)


@lru_cache(maxsize=16)
def _empty_map(grid: Grid) -> _Costs:
    tolls = np.full((_CELLS, _CELLS), _ON_CHIP, np.float32)
    middle = grid.span / 2
    tolls[_window(Slot(grid.left + middle, grid.top + middle, grid.span, grid.span), 8)] = 1
    return tolls


@lru_cache(maxsize=1536)
def _footprint(chip: Slot) -> tuple[_Window, _Costs]:
    """Return the part of the map that a chip makes dearer, and by how much."""
    window = rows, columns = _window(chip, _COMFORT)
    tolls = np.zeros((rows.stop - rows.start, columns.stop - columns.start), np.float32)
    within = chip._replace(x=chip.x - columns.start * _GRAIN, y=chip.y - rows.start * _GRAIN)
    for margin, toll in ((_COMFORT, _NEAR_CHIP), (_CLEARANCE, _GRAZING), (0, _ON_CHIP)):
        tolls[_window(within, margin)] += toll
    return window, tolls


def _in_line(one: complex, another: complex) -> bool:
    return one.real == another.real or one.imag == another.imag


@lru_cache(maxsize=2048)
def _window(slot: Slot, margin: int) -> _Window:
    """Return the map's rows that a slot covers, and its columns."""

    def cells(centre: float, length: int) -> slice:
        reach = length / 2 + margin
        return slice(int((centre - reach) / _GRAIN + 0.5), int((centre + reach) / _GRAIN + 0.5))

    return cells(slot.y, slot.height), cells(slot.x, slot.width)


def _rounded(corners: list[complex]) -> _Paths:
    """Return evenly spaced points along a path, with its corners eased."""
    reached = np.concatenate(([0], abs(np.diff(corners)).cumsum()))
    points: _Paths = np.interp(np.linspace(0, reached[-1], 4 * _SAMPLES - 3), reached, corners)
    reach = min(12, max(1, round(_CORNER * len(points) / reached[-1])))
    window = np.full(2 * reach + 1, 1 / (2 * reach + 1))
    points[reach:-reach] = np.convolve(points, window, "valid")
    return points
