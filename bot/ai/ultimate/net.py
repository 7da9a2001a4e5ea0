"""Master's value net: its inputs, its shape and its weights.

The net values a position for the side that has just moved ("mine"):

    inputs → 256 sums → 128 products of two clipped sums → 16 units → tanh

The layers after the first have their own weights for each lit board, and for a free move.

What matters in a small board is not its marks but how many more each side needs, through each
empty cell, to take it. Those are the inputs. Boards that agree on them share a *pattern*, and the
inputs of each pattern are summed ahead of time, so a move changes one row of the first layer.
"""

from functools import cache
from importlib.resources import files
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from bot.rules.ultimate import FULL, HAS_LINE, LINE_MASKS, MEMBERS

Array = NDArray[Any]

HIDDEN, GATES, UNITS = 256, 128, 16
FREE = 9
"""In place of a lit board's number."""
ONE = 1024
"""The first layer's fixed-point scale."""
GATE_SHIFT = 11
WEIGHT_ONE = 2048
"""The second layer's fixed-point scale."""
UNIT_ONE = (ONE * ONE >> GATE_SHIFT) * WEIGHT_ONE

_NEVER = 3
"""A side needs 1, 2 or 3 more marks (written 0 to 2), or can never make the line."""
_CELL_INPUTS = 9 * 4 * 4
_OPEN_INPUTS = 5 * 5
BOARD_INPUTS = _CELL_INPUTS + _OPEN_INPUTS + 3
"""For each board: its empty cells, then one summary if open, or mine, theirs or drawn."""
LIT_INPUT = 9 * BOARD_INPUTS
INPUTS = LIT_INPUT + FREE + 1

TERNARY = np.array([sum(3**cell for cell in members) for members in MEMBERS], np.uint16)
"""A small board's code is `TERNARY[mine] + 2 * TERNARY[theirs]`."""
WEIGHTS_FILE = "weights.npz"


class Weights(NamedTuple):
    """As trained."""

    first: Array
    """[input, sum]"""
    second: Array
    """[lit, unit, gate]"""
    head: Array
    """[lit, row, unit]. The rows: bias, weight, further weight when positive, the output's bias."""


class Net(NamedTuple):
    """As searched: flat and in fixed point."""

    patterns: Array
    """By a small board's code."""
    rows: Array
    """[lit, sum], then [pattern, board, sum]"""
    second: Array
    """[lit, pair of gates, unit, gate of the pair]"""
    biases: Array
    """[lit, unit]"""
    head: Array


@cache
def patterns() -> tuple[Array, Array]:
    """The pattern of each code, and each pattern's inputs, padded at the end with -1."""
    digits = np.arange(3**9)[:, None] // 3 ** np.arange(9) % 3
    mine, theirs = ((digits == side) @ (1 << np.arange(9)) for side in (1, 2))
    empty = digits == 0
    my_needs, their_needs = _needs(mine, theirs, empty), _needs(theirs, mine, empty)

    def summary(needs: Array) -> Array:
        return np.where((needs == 0).sum(axis=1) > 1, _NEVER + 1, needs.min(axis=1))

    has_line = np.array(HAS_LINE)
    closings = [has_line[mine], has_line[theirs], mine | theirs == FULL]
    whole = _CELL_INPUTS + np.select(
        closings, [_OPEN_INPUTS + n for n in range(3)], 5 * summary(my_needs) + summary(their_needs)
    )
    playable = empty & ~np.any(closings, axis=0)[:, None]
    cells = np.where(playable, 16 * np.arange(9) + 4 * my_needs + their_needs, -1)
    inputs = -np.sort(-np.column_stack([whole, cells]), axis=1)
    distinct, pattern_of = np.unique(inputs, axis=0, return_inverse=True)
    return pattern_of.ravel().astype(np.uint16), distinct.astype(np.int16)


def _needs(mine: Array, theirs: Array, empty: Array) -> Array:
    """[code, cell]: the further marks that a side needs for a line, after one in that cell."""
    needs = np.full(empty.shape, _NEVER)
    for line in LINE_MASKS:
        need = np.where(theirs & line, _NEVER, 2 - np.bitwise_count(mine & line).astype(int))
        for cell in MEMBERS[line]:
            needs[:, cell] = np.minimum(needs[:, cell], need)
    return np.where(empty, needs, _NEVER)


def prepare(weights: Weights) -> Net:
    pattern_of, inputs = patterns()
    first = np.rint(weights.first.astype(np.float32) * ONE).astype(np.int16)
    rows = aligned_zeros((FREE + 1 + 9 * len(inputs)) * HIDDEN)
    rows[: (FREE + 1) * HIDDEN] = first[LIT_INPUT:].ravel()
    by_pattern = rows[(FREE + 1) * HIDDEN :].reshape(len(inputs), 9, HIDDEN)
    for board in range(9):
        # The padding, -1, picks the row of zeros at the end.
        padded = np.zeros((BOARD_INPUTS + 1, HIDDEN), np.int16)
        padded[:-1] = first[board * BOARD_INPUTS : (board + 1) * BOARD_INPUTS]
        by_pattern[:, board] = sum(padded[column] for column in inputs.T)

    paired = weights.second.reshape(FREE + 1, UNITS, GATES // 2, 2).transpose(0, 2, 1, 3)
    second = aligned_zeros(paired.size)
    second[:] = np.rint(paired.astype(np.float32) * WEIGHT_ONE).ravel()
    head = weights.head.astype(np.float32)
    biases = np.rint(head[:, 0] * UNIT_ONE).astype(np.int32).ravel()
    head[:, 1:3] /= UNIT_ONE
    return Net(pattern_of, rows, second, biases, head)


def aligned_zeros(count: int, dtype: DTypeLike = np.int16) -> Array:
    """An array that starts on a cache line, so that no vector straddles two."""
    padded = np.zeros(count + 64, dtype)
    skip = -padded.ctypes.data % 64 // padded.itemsize
    return padded[skip : skip + count]


def read_weights(file: IO[bytes]) -> Weights:
    with np.load(file) as arrays:
        return Weights(*(arrays[name] for name in Weights._fields))


def write_weights(weights: Weights, file: IO[bytes]) -> None:
    first, second, head = (layer.astype(np.float16) for layer in weights)
    np.savez_compressed(file, first=first, second=second, head=head)


@cache
def shipped() -> Net:
    with files(__package__).joinpath(WEIGHTS_FILE).open("rb") as file:
        return prepare(read_weights(file))
