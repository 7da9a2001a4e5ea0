"""Gives the shapes of the weights of master's net, and reads their file.

`net.py` says what they do.
"""

from functools import cache
from importlib.resources import files
from typing import IO

import numpy as np

from bot.ai.jit import Array
from bot.ai.ultimate.lanes import NARROW, WIDE
from bot.ai.ultimate.looks import BOARD_KINDS, CELL_KINDS
from bot.ai.ultimate.matrices import in_fixed_point

ROUNDS = 4
MESSAGES = 3 * NARROW
LINK_KINDS = 2 * CELL_KINDS
"""A cell's kind is counted again for the cell that sends a player back to its own board."""

SHAPES = {
    "looks": (10, BOARD_KINDS, WIDE),
    "places": (9, WIDE),
    "lit": (3, WIDE),
    "say": (ROUNDS, WIDE, MESSAGES),
    "say_bias": (ROUNDS, MESSAGES),
    "free_bias": (ROUNDS, NARROW),
    "links": (ROUNDS, LINK_KINDS, MESSAGES),
    "keep": (ROUNDS, WIDE, WIDE),
    "hear": (ROUNDS, MESSAGES, WIDE),
    "hear_bias": (ROUNDS, 9, WIDE),
    "roles": (WIDE, 2 * WIDE),
    "overall": (2 * WIDE, 2 * WIDE),
    "overall_bias": (2 * WIDE,),
    "looks_after": (10, BOARD_KINDS, WIDE),
    "moves": (2, LINK_KINDS, WIDE),
    "second": (WIDE, WIDE),
    "second_bias": (WIDE,),
    "outputs": (6, WIDE),
}
WEIGHTS = np.dtype([(name, "f4", shape) for name, shape in SHAPES.items()])
MATRICES = ("say", "keep", "hear", "roles", "overall", "second")
WEIGHTS_FILE = "weights.npz"

Weights = Array
"""Training uses an array of one `WEIGHTS` record."""
Net = Array
"""Searching uses the same, with the matrices in fixed point."""


def zeroed(record: np.dtype[np.void]) -> Array:
    """Return an array of one record, aligned so that no vector straddles two cache lines."""
    padded = np.zeros(record.itemsize + 64, np.uint8)
    skip = -padded.ctypes.data % 64
    return padded[skip : skip + record.itemsize].view(record)


def prepare(weights: Weights) -> Net:
    parts = {name: weights[name][0] for name in SHAPES}
    parts |= {name: in_fixed_point(parts[name]) for name in MATRICES}
    net = zeroed(np.dtype([(name, part.dtype, part.shape) for name, part in parts.items()]))
    for name, part in parts.items():
        net[name] = part
    return net


def read_weights(file: IO[bytes]) -> Weights:
    weights = zeroed(WEIGHTS)
    with np.load(file) as arrays:
        for name in SHAPES:
            weights[name] = arrays[name]
    return weights


def write_weights(weights: Weights, file: IO[bytes]) -> None:
    np.savez_compressed(file, **{name: weights[name][0] for name in SHAPES})


@cache
def shipped() -> Net:
    with files(__package__).joinpath(WEIGHTS_FILE).open("rb") as file:
        return prepare(read_weights(file))
