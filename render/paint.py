"""Paints a scene into an array of palette indexes."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from render import masks
from render.palette import INDEX, Colour, blend_table
from render.scene import Area, Box, Cross, Hatch, Inset, Scene, Shape, Stroke, Text

Pixels = NDArray[np.uint8]
_Window = tuple[slice, slice]


def paint(scene: Scene) -> Pixels:
    pixels = np.full((scene.height, scene.width), INDEX[scene.ground], np.uint8)
    for shape in scene.shapes:
        _paint_shape(pixels, shape)
    return pixels


_painted_inset = lru_cache(maxsize=2048)(paint)


def _paint_shape(pixels: Pixels, shape: Shape) -> None:
    match shape:
        case Inset(x, y, scene):
            target, source = _overlap(pixels, x, y, scene.width, scene.height)
            pixels[target] = _painted_inset(scene)[source]
        case Text(x, y, text, size, colour, align):
            mask = masks.text(text, size)
            _blend(pixels, x + (0.5 - align.value) * mask.shape[1], y, mask, colour)
        case Box(x, y, width, height, colour, radius, outline):
            _blend(pixels, x, y, masks.box(width, height, radius, outline), colour)
        case Cross(x, y, size, thickness, colour):
            _blend(pixels, x, y, masks.cross(size, thickness), colour)
        case Hatch(x, y, width, height, colour, radius):
            _blend(pixels, x, y, masks.hatch(width, height, radius), colour)
        case Stroke(points, thickness, colour):
            indexes, mask = masks.stroke(points, thickness, pixels.shape[1], pixels.shape[0])
            flat = pixels.ravel()
            flat[indexes] = blend_table(colour).take(mask + flat[indexes])
        case Area(points, colour):
            inside = Image.new("1", (pixels.shape[1], pixels.shape[0]))
            ImageDraw.Draw(inside).polygon(points, fill=1)
            pixels[np.asarray(inside)] = INDEX[colour]


def _blend(pixels: Pixels, x: float, y: float, mask: masks.Mask, colour: Colour) -> None:
    target, source = _overlap(pixels, x, y, mask.shape[1], mask.shape[0])
    pixels[target] = blend_table(colour).take(mask[source] + pixels[target])


def _overlap(
    pixels: Pixels, x: float, y: float, width: int, height: int
) -> tuple[_Window, _Window]:
    """Where a patch centred on `x, y` meets the picture: in the picture, then in the patch."""
    rows, patch_rows = _span(y, height, pixels.shape[0])
    columns, patch_columns = _span(x, width, pixels.shape[1])
    return (rows, columns), (patch_rows, patch_columns)


def _span(centre: float, length: int, limit: int) -> tuple[slice, slice]:
    start = math.floor(centre - length / 2 + 0.5)
    if 0 <= start <= limit - length:
        return slice(start, start + length), slice(None)
    first = max(start, 0)
    end = max(first, min(start + length, limit))
    return slice(first, end), slice(first - start, end - start)
