"""Cuts down the work of drawing a long, thin stroke."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from render.scene import Point
from render.window import Window

_GREATEST_STRAY = 0.25
_BAND_HEIGHT = 130


def thinned(points: Sequence[Point]) -> list[Point]:
    """Return the same path to within a fraction of a pixel, through fewer points."""
    kept, travelled = [points[0]], 0.0
    for point, following in pairwise(points):
        travelled += (step := dist(point, following))
        # A path strays furthest from its chord, for its length, by bending once in the middle.
        if travelled**2 - dist(kept[-1], following) ** 2 > (2 * _GREATEST_STRAY) ** 2:
            kept.append(point)
            travelled = step
    return [*kept, points[-1]]


def bands(points: Sequence[Point], reach: float) -> Iterator[tuple[Window, Sequence[Point]]]:
    """Narrow windows down a path, each with the stretch that comes within `reach` of it.

    One window around a slanting path would be nearly empty, and cost as much as a full one.
    """
    whole = Window.around(points, reach)
    spans = [(min(y1, y2) - reach, max(y1, y2) + reach) for (_, y1), (_, y2) in pairwise(points)]
    for top in range(whole.top, whole.bottom, _BAND_HEIGHT):
        bottom = min(top + _BAND_HEIGHT, whole.bottom)
        near = [index for index, (high, low) in enumerate(spans) if high <= bottom and low >= top]
        stretch = points[near[0] : near[-1] + 2]
        left, _, right, _ = Window.around(stretch, reach)
        yield Window(left, top, right, bottom), stretch
