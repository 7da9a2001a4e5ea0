"""Routes the link between twin marks around the other marks.

A link that ran behind a third mark would suggest a pair that does not exist. So each link tries
a fan of curves against a coarse map of the picture, and takes the cheapest that touches no chip.
When every curve is blocked it follows the gutters between squares, which are always clear.
Points are complex numbers here: x + yj. Even simple sums over arrays are compiled, because numpy
would let go of the GIL for each, and wait for a busy event loop to give it back.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from bot.pictures.quantum.chips import Slot
from bot.pictures.quantum.grid import Grid
from render import Point
from render.jit import compiled

_Paths = NDArray[np.complexfloating]
_Tolls = NDArray[np.int32]
_Costs = NDArray[np.floating]

_GRAIN = 4
"""Pixels to one cell of the map."""
_SAMPLES = 81
_CLEARANCE = 4
_COMFORT = 14
_CORNER = 12
# What a pixel of link costs, beyond its length, in each kind of place.
_NEAR_CHIP = 2
_ON_LINK = 4
_ON_SCENERY = 3
_GRAZING = 100_000
_ON_CHIP = 10_000_000

_T = np.linspace(0, 1, _SAMPLES, dtype=np.float32)
_EARLY, _LATE = 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T)
"""How strongly each of a cubic curve's two handles pulls, along its length."""
_BENDS = np.array(list(product((0, 0.12, -0.12, 0.25, -0.25, 0.45, -0.45), repeat=2)), np.float32)
_ARCS = _T + 1j * (_BENDS[:, :1] * _EARLY + _BENDS[:, 1:] * _LATE)
"""Gentle curves from 0 to 1."""
# An even arc looks better than an S, and than a straight line, which gets lost along a row.
_UGLINESS = 1 + 0.3 * abs(_BENDS[:, 0] - _BENDS[:, 1]) + 0.08 * ~_BENDS.any(axis=1)
_HANDLES = np.outer((90, 220), np.exp(2j * np.pi * np.arange(8) / 8)).astype(np.complex64).ravel()
_LOOPS = (_HANDLES[:, None, None] * _EARLY + _HANDLES[:, None] * _LATE).reshape(-1, _SAMPLES)
"""Detours, in pixels, that leave and arrive in any direction."""
_BESIDE = _GRAIN * np.array([0, 1, -1, 1j, -1j, 2, -2, 2j, -2j])
_EASE = (_T**2 * (3 - 2 * _T)).astype(np.complex64)[None]
_NO_DETOUR = np.zeros_like(_EASE)
_NO_HANDICAP = np.ones(1, _UGLINESS.dtype)


class Router:
    def __init__(self, grid: Grid, chips: Iterable[Slot], scenery: Iterable[Slot]) -> None:
        """Links keep off the chips, and off the scenery when there is a short way round."""
        self._grid = grid
        self._origin = complex(grid.left, grid.top) - (3 + 3j) * _GRAIN
        self._cost = _walled_map(grid.span // _GRAIN + 7)
        for slot in scenery:
            self._charge(slot, 0, _ON_SCENERY)
        for slot in chips:
            self._charge_chip(slot, 1)

    def route(self, one: Slot, another: Slot) -> tuple[Point, ...]:
        for slot in (one, another):
            self._charge_chip(slot, -1)
        path = self._best_path(one, another)
        for slot in (one, another):
            self._charge_chip(slot, 1)
        _charge_path(self._cost, self._origin, path)
        path = path[:: 2 if abs(path[-1] - path[0]) > 160 else 4]
        return tuple(zip(path.real.tolist(), path.imag.tolist(), strict=True))

    def _best_path(self, one: Slot, another: Slot) -> _Paths:
        """The best of the first family of paths that has a clear one."""
        start, end = complex(one.x, one.y), complex(another.x, another.y)
        ends = (start, min(one.width, one.height) / 2, end, min(another.width, another.height) / 2)
        for paths, ugliness in _curves(start, end):
            index, cost = _cheapest(self._cost, self._origin, paths, ugliness, *ends, False)
            if cost < _GRAZING:
                return np.asarray(paths[index])
        paths = np.array([_rounded(way) for way in self._by_gutters(start, end)], np.complex64)
        # A gutter is narrow, so passing close to a chip there cannot be helped.
        index, _ = _cheapest(self._cost, self._origin, paths, _NO_HANDICAP, *ends, True)
        return np.asarray(paths[index])

    def _charge_chip(self, slot: Slot, sign: int) -> None:
        self._charge(slot, 0, sign * _ON_CHIP)
        self._charge(slot, _CLEARANCE, sign * _GRAZING)
        self._charge(slot, _COMFORT, sign * _NEAR_CHIP)

    def _charge(self, slot: Slot, margin: int, cost: int) -> None:
        _charge_window(self._cost, *_window(slot, margin, self._origin), cost)

    def _by_gutters(self, start: complex, end: complex) -> Iterator[list[complex]]:
        for (leave, first), (arrive, last) in product(self._exits(start), self._exits(end)):
            if first == last:
                yield [start, leave, *([] if _in_line(leave, arrive) else [first]), arrive, end]
                continue
            for turn in (complex(first.real, last.imag), complex(last.real, first.imag)):
                yield [start, leave, first, turn, last, arrive, end]

    def _exits(self, point: complex) -> Iterator[tuple[complex, complex]]:
        """Ways out of a square: straight to one of its two nearest gutters, then to a corner."""
        xs, ys = self._grid.gutters_around(point.real, point.imag)
        x = min(xs, key=lambda gutter: abs(gutter - point.real))
        y = min(ys, key=lambda gutter: abs(gutter - point.imag))
        yield from ((complex(x, point.imag), complex(x, corner)) for corner in ys)
        yield from ((complex(point.real, y), complex(corner, y)) for corner in xs)


def _curves(start: complex, end: complex) -> Iterator[tuple[_Paths, _Costs]]:
    """Families of curves, handsomest first, with each curve's handicap."""
    yield _stretched(_ARCS, _NO_DETOUR, start, end), _UGLINESS
    yield _stretched(_EASE, _LOOPS, start, end), _NO_HANDICAP


@compiled
def _stretched(shapes: _Paths, detours: _Paths, start: complex, end: complex) -> _Paths:
    """One of the two families has a single row, which serves for every row of the other."""
    paths = np.empty((max(len(shapes), len(detours)), _SAMPLES), np.complex64)
    for index in range(len(paths)):
        shape, detour = shapes[index % len(shapes)], detours[index % len(detours)]
        for step in range(_SAMPLES):
            paths[index, step] = start + (end - start) * shape[step] + detour[step]
    return paths


@compiled
def _walled_map(cells: int) -> _Tolls:
    tolls = np.ones((cells, cells), np.int32)
    for cell in range(cells):
        tolls[0, cell] = tolls[-1, cell] = tolls[cell, 0] = tolls[cell, -1] = _ON_CHIP
    return tolls


@compiled
def _cheapest(
    tolls: _Tolls,
    origin: complex,
    paths: _Paths,
    handicaps: _Costs,
    start: complex,
    start_radius: float,
    end: complex,
    end_radius: float,
    may_graze: bool,
) -> tuple[int, float]:
    """The best path's index and cost. What a path's own chips hide costs only its length."""
    best, best_cost, to_beat = 0, math.inf, math.inf
    for index in range(len(paths)):
        cost, handicap = 0.0, handicaps[index % len(handicaps)]
        for step in range(1, paths.shape[1]):
            point = paths[index, step]
            toll = tolls[_cell(tolls, point - origin)]
            if _length(point - start) < start_radius or _length(point - end) < end_radius:
                toll = 1
            elif may_graze and toll < _ON_CHIP:
                toll %= _GRAZING
            cost += toll * _length(point - paths[index, step - 1])
            if cost * handicap >= to_beat:
                break
        else:
            best, best_cost, to_beat = index, cost, cost * handicap
    return best, best_cost


@compiled
def _charge_path(tolls: _Tolls, origin: complex, path: _Paths) -> None:
    charged = np.zeros(tolls.shape, np.bool_)
    for point in path:
        for offset in _BESIDE:
            cell = _cell(tolls, point + offset - origin)
            tolls[cell] += 0 if charged[cell] else _ON_LINK
            charged[cell] = True


@compiled
def _charge_window(tolls: _Tolls, top: int, bottom: int, left: int, right: int, cost: int) -> None:
    for row in range(top, min(bottom, len(tolls))):
        for column in range(left, min(right, len(tolls))):
            tolls[row, column] += cost


@compiled
def _cell(tolls: _Tolls, point: complex) -> tuple[int, int]:
    last = len(tolls) - 1
    row, column = int(point.imag / _GRAIN), int(point.real / _GRAIN)
    return min(max(row, 0), last), min(max(column, 0), last)


@compiled
def _length(step: complex) -> float:
    return math.sqrt(step.real**2 + step.imag**2)


def _in_line(one: complex, another: complex) -> bool:
    return one.real == another.real or one.imag == another.imag


@lru_cache(maxsize=8192)
def _window(slot: Slot, margin: int, origin: complex) -> tuple[int, int, int, int]:
    """The rows and then the columns of the map that a slot covers, each as a start and an end."""

    def cells(centre: float, length: int) -> tuple[int, int]:
        reach = length / 2 + margin
        return max(0, round((centre - reach) / _GRAIN)), round((centre + reach) / _GRAIN)

    return *cells(slot.y - origin.imag, slot.height), *cells(slot.x - origin.real, slot.width)


def _rounded(corners: list[complex]) -> _Paths:
    """Evenly spaced points along a path, with its corners eased."""
    reached = np.concatenate(([0], abs(np.diff(corners)).cumsum()))
    points: _Paths = np.interp(np.linspace(0, reached[-1], 4 * _SAMPLES - 3), reached, corners)
    reach = min(12, max(1, round(_CORNER * len(points) / reached[-1])))
    window = np.full(2 * reach + 1, 1 / (2 * reach + 1))
    points[reach:-reach] = np.convolve(points, window, "valid")
    return points
