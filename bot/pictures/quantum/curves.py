"""Lays out a smooth line as dots, which Pillow paints far sooner than it blends a stroke.

The line is a bundle of strands that run side by side, each a row of dots less than a pixel apart.
The outer strands come first, in fainter shades, and so give it a soft edge.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from render import Colour, Dots

_ALONG, _ACROSS = 0.62, 0.68
"""Dots that are this many pixels apart miss no pixel, at any slant and in a gentle bend."""
_SOFT_EDGE = (0.25, 0.5, 0.75)
_REACH = 0.45
"""A strand colours the pixels whose centres are up to about this far from it."""


def curve(
    points: NDArray[np.complexfloating], thickness: float, colour: Colour, ground: Colour
) -> list[Dots]:
    """Return a line through points x + yj, for a scene that will cover its ends.

    Its edges fade to `ground` whatever is beneath them, so that should be a similar colour.
    """
    steps = points[1:] - points[:-1]
    lengths = abs(steps)
    shares = _shares(int(lengths.max() / _ALONG) + 1)
    headings = steps / np.maximum(lengths, 1e-3)
    # Each step turns evenly towards the next, or a bend would leave a wedge open on its outside.
    turns = np.concatenate((headings[1:], headings[-1:])) - headings
    dots = (points[:-1, None] + steps[:, None] * shares).ravel()
    normals = (headings[:, None] + turns[:, None] * shares).ravel() * np.complex64(1j)
    return [
        Dots(dots + normals * offsets, colour, ground, share)
        for share, offsets in _strands(thickness)
    ]


@lru_cache(maxsize=256)
def _shares(count: int) -> NDArray[np.float32]:
    return np.linspace(0, 1, count, endpoint=False, dtype=np.float32)


@lru_cache(maxsize=64)
def _strands(thickness: float) -> list[tuple[float, NDArray[np.complex64]]]:
    """Return each strength of colour, faintest first, with a column of its strands' offsets."""

    def offset(coverage: float) -> float:
        return thickness / 2 - _REACH + 0.625 - coverage

    core = np.linspace(-offset(1), offset(1), int(2 * offset(1) / _ACROSS) + 2)
    strands = [(share, np.array([-offset(share), offset(share)])) for share in _SOFT_EDGE]
    return [
        (share, offsets.astype(np.complex64)[:, None]) for share, offsets in (*strands, (1, core))
    ]
