"""Paints a scene into an array of palette indexes."""

import math
from array import array
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from render import brushes, masks
from render.brushes import BLEND, COPY, STROKE
from render.masks import Patch
from render.palette import INDEX, Colour, blend_tables
from render.scene import Area, Box, Cross, Hatch, Inset, Scene, Shape, Stroke, Text

Pixels = NDArray[np.uint8]

_insets: WeakKeyDictionary[Scene, Patch] = WeakKeyDictionary()


def paint(scene: Scene) -> Pixels:
    pixels = np.empty((scene.height, scene.width), np.uint8)
    paint_onto(pixels, scene)
    return pixels


def paint_onto(pixels: Pixels, scene: Scene) -> None:
    plan = _Plan()
    for shape in scene.shapes:
        plan.add(shape)
    plan.follow(pixels, scene.ground)


class _Plan:
    """Shapes as steps for `brushes.follow`."""

    def __init__(self) -> None:
        self._steps: list[int] = []
        self._lines: list[float] = []
        self._starts: dict[bytes, int] = {}
        """Where each patch will be, once they are all joined."""
        self._length = 0

    def add(self, shape: Shape) -> None:
        match shape:
            case Inset():
                self._centre(COPY, Colour.NIGHT, shape.x, shape.y, _painted_inset(shape.scene))
            case Box():
                mask = masks.box(shape.width, shape.height, shape.radius, shape.outline)
                self._centre(BLEND, shape.colour, shape.x, shape.y, mask)
            case Text():
                self._write(shape)
            case Stroke():
                self._stroke(shape)
            case Cross(x, y, size, thickness, colour):
                self._centre(BLEND, colour, x, y, masks.cross(size, thickness))
            case Hatch(x, y, width, height, colour, radius):
                self._centre(BLEND, colour, x, y, masks.hatch(width, height, radius))
            case Area(points, colour):
                self._place(BLEND, colour, 0, 0, masks.polygon(points))

    def follow(self, pixels: Pixels, ground: Colour) -> None:
        brushes.follow(
            pixels,
            INDEX[ground],
            np.frombuffer(array("q", self._steps), np.int64),
            np.frombuffer(b"".join(self._starts), np.uint8),
            np.frombuffer(array("d", self._lines), np.float64),
            blend_tables(),
        )

    def _write(self, text: Text) -> None:
        words = masks.text(text.text, text.size)
        width = sum(word.width for word in words)
        left = _edge(text.x + (0.5 - text.align.value) * width, width)
        for word in words:
            self._place(BLEND, text.colour, left, _edge(text.y, word.height), word)
            left += word.width

    def _stroke(self, stroke: Stroke) -> None:
        start = len(self._lines)
        self._lines += (stroke.thickness, *chain.from_iterable(stroke.points))
        xs, ys = self._lines[start + 1 :: 2], self._lines[start + 2 :: 2]
        margin = math.ceil(stroke.thickness / 2) + 1
        left, top = math.floor(min(xs)) - margin, math.floor(min(ys)) - margin
        width, height = math.ceil(max(xs)) + margin - left, math.ceil(max(ys)) + margin - top
        ink = INDEX[stroke.colour]
        self._steps += (STROKE, ink, left, top, width, height, start, len(self._lines))

    def _centre(self, brush: int, ink: Colour, x: float, y: float, patch: Patch) -> None:
        self._place(brush, ink, _edge(x, patch.width), _edge(y, patch.height), patch)

    def _place(self, brush: int, ink: Colour, left: int, top: int, patch: Patch) -> None:
        width, height, data = patch
        if (start := self._starts.get(data)) is None:
            start = self._starts[data] = self._length
            self._length += len(data)
        self._steps += (brush, INDEX[ink], left, top, width, height, start, start + len(data))


def _painted_inset(scene: Scene) -> Patch:
    if (patch := _insets.get(scene)) is None:
        patch = _insets[scene] = Patch(scene.width, scene.height, paint(scene).tobytes())
    return patch


def _edge(centre: float, length: int) -> int:
    return math.floor(centre - length / 2 + 0.5)
