"""Describes a rectangle of whole pixels."""

from collections.abc import Iterable, Sequence
from math import floor
from typing import NamedTuple, Self

from render.scene import Point


class Window(NamedTuple):
    """This is a box as Pillow takes it, with `right` and `bottom` just outside."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @classmethod
    def centred(cls, x: float, y: float, width: int, height: int) -> Self:
        left, top = floor(x - width / 2 + 0.5), floor(y - height / 2 + 0.5)
        return cls(left, top, left + width, top + height)

    @classmethod
    def around(cls, points: Sequence[Point], margin: float) -> Self:
        xs, ys = zip(*points, strict=True)
        edges = min(xs) - margin, min(ys) - margin, max(xs) + margin + 1, max(ys) + margin + 1
        return cls(*map(floor, edges))

    @classmethod
    def holding(cls, windows: Iterable[Self]) -> Self:
        lefts, tops, rights, bottoms = zip(*windows, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))
