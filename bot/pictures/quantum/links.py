"""Routes the link between twin marks around the other marks.

A link that ran behind a third mark would suggest a pair that does not exist. So each link tries
a fan of curves against a coarse map of the picture, and takes the cheapest that touches no chip.
When every curve is blocked it follows the gutters between squares, which are always clear.
Points are complex numbers here: x + yj.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from bot.pictures.quantum.chips import Slot
from bot.pictures.quantum.grid import Grid
from render import Point

_Paths = NDArray[np.complexfloating]
_Costs = NDArray[np.floating]
_Indexes = NDArray[np.intp]

_GRAIN = 4
"""Pixels to one cell of the map."""
_SAMPLES = 81
_CLEARANCE = 4
_COMFORT = 14
_CORNER = 12
# What a pixel of link costs, beyond its length, wherever it runs.
_NEAR_CHIP = 2
_ON_LINK = 4
_ON_SCENERY = 3
_GRAZING = 100_000
_ON_CHIP = 10_000_000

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
_BESIDE = _GRAIN * np.array([0, 1, -1, 1j, -1j, 2, -2, 2j, -2j])
_EASE = _T**2 * (3 - 2 * _T)


class Router:
    def __init__(self, grid: Grid, chips: Iterable[Slot], scenery: Iterable[Slot]) -> None:
        """Links keep off the chips, and off the scenery when there is a short way round."""
        self._grid = grid
        self._origin = complex(grid.left, grid.top) - (3 + 3j) * _GRAIN
        cells = grid.span // _GRAIN + 7
        self._tolls = np.full((cells, cells), _ON_CHIP, np.int32)
        self._tolls[1:-1, 1:-1] = 1
        for slot in scenery:
            self._charge(slot, 0, _ON_SCENERY)
        for slot in chips:
            self._charge_chip(slot, 1)

    def route(self, one: Slot, another: Slot) -> tuple[Point, ...]:
        with_ends = self._tolls.copy()
        for slot in (one, another):
            self._charge_chip(slot, -1)
        path = self._best_path(one, another)
        self._tolls = with_ends
        self._tolls[self._cells(path[:, None] + _BESIDE)] += _ON_LINK
        path = path[:: 2 if abs(path[-1] - path[0]) > 160 else 4]
        return tuple(zip(path.real.tolist(), path.imag.tolist(), strict=True))

    def _best_path(self, one: Slot, another: Slot) -> _Paths:
        """Return the best of the first kind of path that has a clear one."""
        start, end = complex(one.x, one.y), complex(another.x, another.y)
        for paths, handicaps in _curves(start, end):
            costs = self._costs(paths, one, another)
            best = np.argmin(costs * handicaps)
            if costs[best] < _GRAZING:
                return np.asarray(paths[best])
        paths = np.array([_rounded(way) for way in self._by_gutters(start, end)], np.complex64)
        # A gutter is narrow, so passing close to a chip there cannot be helped.
        return np.asarray(paths[np.argmin(self._costs(paths, one, another, may_graze=True))])

    def _costs(self, paths: _Paths, *ends: Slot, may_graze: bool = False) -> _Costs:
        """Rate each path. What the chips at its `ends` hide costs only its length."""
        points = paths[:, 1:]
        tolls = self._tolls[self._cells(points)]
        if may_graze:
            tolls[tolls < _ON_CHIP] %= _GRAZING
        for chip in ends:
            tolls[abs(points - complex(chip.x, chip.y)) < min(chip.width, chip.height) / 2] = 1
        return np.asarray((tolls * abs(np.diff(paths))).sum(axis=1))

    def _cells(self, points: _Paths) -> tuple[_Indexes, _Indexes]:
        """Rows and columns of the map. A point beyond it is in its wall."""
        on_map, last = points - self._origin, len(self._tolls) - 1
        return (
            (on_map.imag / _GRAIN).clip(0, last).astype(np.intp),
            (on_map.real / _GRAIN).clip(0, last).astype(np.intp),
        )

    def _charge_chip(self, slot: Slot, sign: int) -> None:
        self._charge(slot, 0, sign * _ON_CHIP)
        self._charge(slot, _CLEARANCE, sign * _GRAZING)
        self._charge(slot, _COMFORT, sign * _NEAR_CHIP)

    def _charge(self, slot: Slot, margin: int, cost: int) -> None:
        top, bottom, left, right = _window(slot, margin, self._origin)
        self._tolls[top:bottom, left:right] += cost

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


def _curves(start: complex, end: complex) -> Iterator[tuple[_Paths, _Costs | float]]:
    """Give the kinds of curve, handsomest first, with each curve's handicap."""
    yield start + (end - start) * _ARCS, _UGLINESS
    yield start + (end - start) * _EASE + _LOOPS, 1


def _in_line(one: complex, another: complex) -> bool:
    return one.real == another.real or one.imag == another.imag


@lru_cache(maxsize=8192)
def _window(slot: Slot, margin: int, origin: complex) -> tuple[int, int, int, int]:
    """Return the start and end of the map's rows that a slot covers, and then of its columns."""

    def cells(centre: float, length: int) -> tuple[int, int]:
        reach = length / 2 + margin
        return max(0, round((centre - reach) / _GRAIN)), round((centre + reach) / _GRAIN)

    return *cells(slot.y - origin.imag, slot.height), *cells(slot.x - origin.real, slot.width)


def _rounded(corners: list[complex]) -> _Paths:
    """Return evenly spaced points along a path, with its corners eased."""
    reached = np.concatenate(([0], abs(np.diff(corners)).cumsum()))
    points: _Paths = np.interp(np.linspace(0, reached[-1], 4 * _SAMPLES - 3), reached, corners)
    reach = min(12, max(1, round(_CORNER * len(points) / reached[-1])))
    window = np.full(2 * reach + 1, 1 / (2 * reach + 1))
    points[reach:-reach] = np.convolve(points, window, "valid")
    return points
