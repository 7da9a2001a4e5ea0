"""Paints a scene into an array of palette indexes."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from render import brushes, masks
from render.palette import INDEX, Colour, blend_table
from render.scene import Area, Box, Cross, Hatch, Inset, Scene, Shape, Stroke, Text

Pixels = NDArray[np.uint8]


def paint(scene: Scene) -> Pixels:
    pixels = masks.filled(scene.width, scene.height, INDEX[scene.ground])
    for shape in scene.shapes:
        _paint_shape(pixels, shape)
    return pixels


_painted_inset = lru_cache(maxsize=2048)(paint)


def _paint_shape(pixels: Pixels, shape: Shape) -> None:
    match shape:
        case Inset(x, y, scene):
            left, top = _edge(x, scene.width), _edge(y, scene.height)
            brushes.copy(pixels, left, top, _painted_inset(scene))
        case Text(x, y, text, size, colour, align):
            words = masks.text(text, size)
            width = sum(word.shape[1] for word in words)
            left = _edge(x + (0.5 - align.value) * width, width)
            for word in words:
                brushes.blend(pixels, left, _edge(y, len(word)), word, blend_table(colour))
                left += word.shape[1]
        case Box(x, y, width, height, colour, radius, outline):
            _blend(pixels, x, y, masks.box(width, height, radius, outline), colour)
        case Cross(x, y, size, thickness, colour):
            _blend(pixels, x, y, masks.cross(size, thickness), colour)
        case Hatch(x, y, width, height, colour, radius):
            _blend(pixels, x, y, masks.hatch(width, height, radius), colour)
        case Stroke(points, thickness, colour):
            brushes.blend(pixels, *masks.stroke(points, thickness), blend_table(colour))
        case Area(points, colour):
            inside = Image.new("1", (pixels.shape[1], pixels.shape[0]))
            ImageDraw.Draw(inside).polygon(points, fill=1)
            pixels[np.asarray(inside)] = INDEX[colour]


def _blend(pixels: Pixels, x: float, y: float, mask: masks.Mask, colour: Colour) -> None:
    height, width = mask.shape
    brushes.blend(pixels, _edge(x, width), _edge(y, height), mask, blend_table(colour))


def _edge(centre: float, length: int) -> int:
    return math.floor(centre - length / 2 + 0.5)
