"""The loops over pixels. Each clips to the picture, and blends through one ink's table.

A whole scene is painted in one call, outside the GIL. A call for each shape would either hold up
the event loop, or wait for it to give the GIL back a hundred times a picture.
"""

import math

import numpy as np
from numpy.typing import NDArray

from render.jit import compiled, unlocked
from render.palette import OPAQUE

Bytes = NDArray[np.uint8]

COPY, BLEND, STROKE = range(3)
STEP_LENGTH = 8
"""A step is its brush, ink, left, top, width and height, then the start and end of its source."""


@unlocked
def follow(
    pixels: Bytes,
    ground: int,
    steps: NDArray[np.int64],
    patches: Bytes,
    lines: NDArray[np.float64],
    tables: Bytes,
) -> None:
    """A stroke's source is in `lines`: its thickness, then an x and a y for each corner."""
    pixels.fill(ground)
    for at in range(0, len(steps), STEP_LENGTH):
        brush, ink, left, top, width, height, start, end = steps[at : at + STEP_LENGTH]
        if brush == COPY:
            _copy(pixels, left, top, patches[start:end].reshape(height, width))
        elif brush == BLEND:
            _blend(pixels, left, top, patches[start:end].reshape(height, width), tables[ink])
        else:
            mask = np.zeros((height, width), np.uint8)
            for corner in range(start + 1, end - 2, 2):
                x1, y1, x2, y2 = lines[corner : corner + 4]
                _cover(mask, x1 - left, y1 - top, x2 - left, y2 - top, lines[start])
            _blend(pixels, left, top, mask, tables[ink])


@compiled
def _copy(pixels: Bytes, left: int, top: int, patch: Bytes) -> None:
    first, end = max(0, -left), min(patch.shape[1], pixels.shape[1] - left)
    for row in range(max(0, -top), min(patch.shape[0], pixels.shape[0] - top)):
        source, target = patch[row, first:end], pixels[top + row, left + first :]
        for column in range(end - first):
            target[column] = source[column]


@compiled
def _blend(pixels: Bytes, left: int, top: int, mask: Bytes, table: Bytes) -> None:
    first, end = max(0, -left), min(mask.shape[1], pixels.shape[1] - left)
    for row in range(max(0, -top), min(mask.shape[0], pixels.shape[0] - top)):
        coverage, target = mask[row, first:end], pixels[top + row, left + first :]
        for column in range(end - first):
            if coverage[column]:
                target[column] = table[coverage[column], target[column]]


@compiled
def _cover(mask: Bytes, x1: float, y1: float, x2: float, y2: float, thickness: float) -> None:
    """Add a straight line to a mask."""
    reach, run, rise = thickness / 2 + 0.5, x2 - x1, y2 - y1
    per_length = 1 / (run * run + rise * rise + 1e-6)
    top, bottom = int(min(y1, y2) - reach), int(max(y1, y2) + reach)
    left, right = int(min(x1, x2) - reach), int(max(x1, x2) + reach)
    for row in range(max(0, top), min(mask.shape[0], bottom + 1)):
        for column in range(max(0, left), min(mask.shape[1], right + 1)):
            if mask[row, column] == OPAQUE:
                continue
            x, y = column + 0.5 - x1, row + 0.5 - y1
            along = min(1.0, max(0.0, (x * run + y * rise) * per_length))
            squared = (x - along * run) ** 2 + (y - along * rise) ** 2
            if squared < reach * reach:
                coverage = int(min(1.0, reach - math.sqrt(squared)) * OPAQUE + 0.5)
                mask[row, column] = max(mask[row, column], coverage)
