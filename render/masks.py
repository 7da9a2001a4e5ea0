"""How much of each pixel a shape covers."""

import math
import re
from functools import cache, lru_cache
from importlib import resources
from io import BytesIO
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from render.palette import OPAQUE
from render.scene import Point


class Patch(NamedTuple):
    """A byte for each pixel, row by row."""

    width: int
    height: int
    data: bytes


Mask = Patch
"""Its bytes are coverage, from 0 to OPAQUE."""
Field = NDArray[np.floating]

_SUBSCRIPT_RUN = re.compile("([₀-₉]+)")
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SUBSCRIPT_SCALE = 0.8
_SUBSCRIPT_DROP = 0.14
_CAPITAL_HEIGHT = 0.66
_STRIPE_PERIOD = 22


def _mask(coverage: Field) -> Mask:
    height, width = coverage.shape
    return Mask(width, height, (coverage.clip(0, 1) * OPAQUE + 0.5).astype(np.uint8).tobytes())


def _offsets(width: int, height: int) -> tuple[Field, Field]:
    """Each pixel's offset from the centre, as a row and a column that broadcast."""
    across = np.arange(width, dtype=np.float32) - (width - 1) / 2
    down = np.arange(height, dtype=np.float32) - (height - 1) / 2
    return across[None, :], down[:, None]


def _beyond_box(x: Field, y: Field, width: int, height: int, radius: float) -> Field:
    """The distance outside a rounded rectangle, negative within it."""
    radius = min(radius, width / 2, height / 2)
    across, down = abs(x) - width / 2 + radius, abs(y) - height / 2 + radius
    outside = np.sqrt(across.clip(min=0) ** 2 + down.clip(min=0) ** 2)
    distance: Field = outside + np.maximum(across, down).clip(max=0) - radius
    return distance


@lru_cache(maxsize=512)
def box(width: int, height: int, radius: float, outline: float) -> Mask:
    distance = _beyond_box(*_offsets(width, height), width, height, radius)
    coverage = 0.5 - distance
    if outline:
        coverage = np.minimum(coverage, distance + outline + 0.5)
    return _mask(coverage)


@lru_cache(maxsize=16)
def hatch(width: int, height: int, radius: float) -> Mask:
    x, y = _offsets(width, height)
    stripes = _STRIPE_PERIOD / 4 - abs((x + y) % _STRIPE_PERIOD - _STRIPE_PERIOD / 2)
    return _mask(
        np.minimum(stripes / math.sqrt(2), -_beyond_box(x, y, width, height, radius)) + 0.5
    )


@lru_cache(maxsize=128)
def cross(size: int, thickness: float) -> Mask:
    x, y = map(abs, _offsets(size, size))
    along = np.minimum((x + y) / 2, (size - thickness) / 2)
    return _mask(thickness / 2 + 0.5 - np.hypot(x - along, y - along))


def polygon(points: tuple[Point, ...]) -> Mask:
    """It starts at the picture's top left corner."""
    width, height = (max(0, math.ceil(max(along))) + 1 for along in zip(*points, strict=True))
    inside = Image.new("L", (width, height))
    ImageDraw.Draw(inside).polygon(points, fill=OPAQUE)
    return Mask(width, height, inside.tobytes())


@cache
def _font_file() -> bytes:
    return (resources.files("render") / "fonts" / "SourceSans3-Bold.ttf").read_bytes()


@lru_cache(maxsize=48)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so text is spaced the same everywhere.
    return ImageFont.truetype(BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _word(word: str, size: int) -> Mask:
    height = 2 * math.ceil(size * 0.7)
    baseline = round((height + size * _CAPITAL_HEIGHT) / 2)
    image = Image.new("L", (size * (len(word) + 1), height))
    pen, x = ImageDraw.Draw(image), 0.0
    for index, run in enumerate(_SUBSCRIPT_RUN.split(word)):
        lowered = index % 2
        font = _font(round(size * _SUBSCRIPT_SCALE) if lowered else size)
        plain = run.translate(_PLAIN_DIGITS)
        pen.text((x, baseline + lowered * round(size * _SUBSCRIPT_DROP)), plain, 255, font, "ls")
        x += font.getlength(plain)
    return _mask(np.asarray(image)[:, : math.ceil(x)] / 255)


@lru_cache(maxsize=1024)
def text(line: str, size: int) -> tuple[Mask, ...]:
    """A mask for each word and space, because captions vary far more than their words do."""
    return tuple(_word(word, size) for word in re.split("( )", line))


def text_width(line: str, size: int) -> int:
    return sum(mask.width for mask in text(line, size))
