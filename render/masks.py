"""Works out how much of each pixel a shape covers, as a greyscale image.

Pillow draws hard edges, so each mask is drawn enlarged and then reduced.
"""

import math
from collections.abc import Sequence

from PIL import Image, ImageChops, ImageDraw

from render.scene import Point
from render.window import Window

_ZOOM = 3
_COVERED = 255
_STRIPE_PERIOD = 22


def box(width: int, height: int, radius: float, outline: float) -> Image.Image:
    if not (width and height):
        return Image.new("L", (width, height))
    large, pen = _enlarged(width, height)
    radius = min(radius, width / 2, height / 2)

    def fill(margin: float, coverage: int) -> None:
        edge = round(margin * _ZOOM)
        right, bottom = large.width - 1 - edge, large.height - 1 - edge
        if edge <= min(right, bottom):
            corner = max(0, radius - margin) * _ZOOM
            pen.rounded_rectangle((edge, edge, right, bottom), corner, coverage)

    fill(0, _COVERED)
    if outline:
        fill(outline, 0)
    return large.reduce(_ZOOM)


def hatch(width: int, height: int, radius: float) -> Image.Image:
    large, pen = _enlarged(width, height)
    for start in range(0, width + height + _STRIPE_PERIOD, _STRIPE_PERIOD):
        end = start + _STRIPE_PERIOD / 2
        pen.polygon(_zoomed(((start, 0), (end, 0), (0, end), (0, start)), 0, 0), _COVERED)
    return ImageChops.darker(large.reduce(_ZOOM), box(width, height, radius, 0))


def cross(size: int, thickness: float) -> Image.Image:
    near, far = thickness / 2, size - thickness / 2
    bar = stroke(Window(0, 0, size, size), ((near, near), (far, far)), thickness)
    # Rounding leaves a bar slightly lopsided, which would show where it meets its mirror image.
    bar = Image.blend(bar, bar.transpose(Image.Transpose.ROTATE_180), 0.5)
    bar = Image.blend(bar, bar.transpose(Image.Transpose.TRANSPOSE), 0.5)
    return ImageChops.lighter(bar, bar.transpose(Image.Transpose.FLIP_LEFT_RIGHT))


def stroke(window: Window, points: Sequence[Point], thickness: float) -> Image.Image:
    left, top, right, bottom = window
    large, pen = _enlarged(right - left, bottom - top)
    # Only an odd width lies evenly about its path. Pillow counts both edges, so it rounds down.
    path, radius = _zoomed(points, left, top), max(1, round(thickness * _ZOOM / 2) - 1)
    pen.line(path, _COVERED, 2 * radius + 1)
    for x, y in path:
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), _COVERED)
    return large.reduce(_ZOOM)


def polygon(window: Window, points: Sequence[Point]) -> Image.Image:
    left, top, right, bottom = window
    large, pen = _enlarged(right - left, bottom - top)
    pen.polygon(_zoomed(points, left, top), _COVERED)
    return large.reduce(_ZOOM)


def _enlarged(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    large = Image.new("L", (width * _ZOOM, height * _ZOOM))
    return large, ImageDraw.Draw(large)


def _zoomed(points: Sequence[Point], left: int, top: int) -> list[Point]:
    """Pillow would round towards zero, and so differently in each window."""
    return [(math.floor((x - left) * _ZOOM), math.floor((y - top) * _ZOOM)) for x, y in points]
