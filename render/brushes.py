"""The loops over pixels. Each clips to the picture, and blends through one ink's table."""

import math

import numpy as np
from numpy.typing import NDArray

from render.jit import compiled
from render.palette import OPAQUE

Bytes = NDArray[np.uint8]


@compiled
def copy(pixels: Bytes, left: int, top: int, patch: Bytes) -> None:
    first, end = max(0, -left), min(patch.shape[1], pixels.shape[1] - left)
    for row in range(max(0, -top), min(patch.shape[0], pixels.shape[0] - top)):
        source, target = patch[row, first:end], pixels[top + row, left + first :]
        for column in range(end - first):
            target[column] = source[column]


@compiled
def blend(pixels: Bytes, left: int, top: int, mask: Bytes, table: Bytes) -> None:
    first, end = max(0, -left), min(mask.shape[1], pixels.shape[1] - left)
    for row in range(max(0, -top), min(mask.shape[0], pixels.shape[0] - top)):
        coverage, target = mask[row, first:end], pixels[top + row, left + first :]
        for column in range(end - first):
            if coverage[column]:
                target[column] = table[coverage[column], target[column]]


@compiled
def cover(mask: Bytes, points: NDArray[np.float64], thickness: float) -> None:
    """Add a line to a mask. `points` has an x and a y for each corner."""
    for corner in range(1, len(points)):
        (x1, y1), (x2, y2) = points[corner - 1], points[corner]
        _cover_segment(mask, x1, y1, x2, y2, thickness)


@compiled
def _cover_segment(
    mask: Bytes, x1: float, y1: float, x2: float, y2: float, thickness: float
) -> None:
    reach, run, rise = thickness / 2 + 0.5, x2 - x1, y2 - y1
    per_length = 1 / (run * run + rise * rise + 1e-6)
    top, bottom = int(min(y1, y2) - reach), int(max(y1, y2) + reach)
    left, right = int(min(x1, x2) - reach), int(max(x1, x2) + reach)
    for row in range(max(0, top), min(mask.shape[0], bottom + 1)):
        for column in range(max(0, left), min(mask.shape[1], right + 1)):
            x, y = column + 0.5 - x1, row + 0.5 - y1
            along = min(1.0, max(0.0, (x * run + y * rise) * per_length))
            squared = (x - along * run) ** 2 + (y - along * rise) ** 2
            if squared < reach * reach:
                coverage = int(min(1.0, reach - math.sqrt(squared)) * OPAQUE + 0.5)
                mask[row, column] = max(mask[row, column], coverage)
