"""Paints a curve straight onto a palette image, with no mask and no blending.

The curve is a bundle of strands that run side by side, each a row of dots less than a pixel apart.
The outer strands are painted first, in fainter shades, and so give it a soft edge.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from render import palette
from render.palette import Colour
from render.scene import Curve

_ALONG, _ACROSS = 0.62, 0.68
"""Dots that are this many pixels apart miss no pixel, at any slant and in a gentle bend."""
_SOFT_EDGE = (0.25, 0.5, 0.75)
_REACH = 0.45
"""A strand colours the pixels whose centres are up to about this far from it."""


def paint(canvas: Image.Image, curve: Curve) -> None:
    points = curve.points
    steps = points[1:] - points[:-1]
    lengths = abs(steps)
    shares = _shares(int(lengths.max() / _ALONG) + 1)
    headings = steps / np.maximum(lengths, 1e-3)
    # Each step turns evenly towards the next, or a bend would leave a wedge open on its outside.
    turns = np.concatenate((headings[1:], headings[-1:])) - headings
    dots = (points[:-1, None] + steps[:, None] * shares).ravel()
    normals = (headings[:, None] + turns[:, None] * shares).ravel() * np.complex64(1j)
    pen: Any = ImageDraw.Draw(canvas)
    for shade, offsets in _strands(curve.thickness, curve.colour, curve.ground):
        pen.point(dots + normals * offsets, shade)  # Pillow reads the array as pairs of floats.


@lru_cache(maxsize=256)
def _shares(count: int) -> NDArray[np.float32]:
    return np.linspace(0, 1, count, endpoint=False, dtype=np.float32)


@lru_cache(maxsize=64)
def _strands(
    thickness: float, colour: Colour, ground: Colour
) -> list[tuple[int, NDArray[np.complex64]]]:
    """Return each shade, faintest first, with a column of its strands' offsets from the middle."""

    def offset(coverage: float) -> float:
        return thickness / 2 - _REACH + 0.625 - coverage

    core = np.linspace(-offset(1), offset(1), int(2 * offset(1) / _ACROSS) + 2)
    strands = [(share, np.array([-offset(share), offset(share)])) for share in _SOFT_EDGE]
    return [
        (palette.shade_between(ground, colour, share), offsets.astype(np.complex64)[:, None])
        for share, offsets in (*strands, (1, core))
    ]
