"""Works out what the net should have said about samples, and the gradient that leads there."""

from functools import cache
from typing import NamedTuple

import numpy as np

from bot.ai.jit import Array, callee, kernel
from bot.ai.ultimate.looks import DIGITS
from bot.ai.ultimate.net import FREE, ROWS, WORK, Record, evaluate
from bot.ai.ultimate.weights import MATRICES, WEIGHTS, Weights, zeroed
from bot.lab.train.gradient import FLIPPED, Pass, add_gradient
from bot.lab.train.selfplay import LABEL_SCALE, UNLABELLED
from bot.rules.symmetry import SYMMETRIES, turned_indices

MOVE_WEIGHT, PRIOR_WEIGHT = 0.15, 0.15
"""These weigh each move's value, and the priors together. The position's value has 1."""
DOUBT_WEIGHT, SUSPENSE_WEIGHT = 0.5, 0.15
"""These weigh half the squared errors. A doubt's is also scaled by the weight of its value."""
TEMPERATURE = 0.05
"""A move worth this much less than another should have 1/e of its prior."""


class _Views(NamedTuple):
    places: Array
    """This says where a board, or a cell or FREE, goes under each symmetry."""
    codes: Array
    """This is indexed by symmetry and then by code."""


def gradient_of(net: Weights, samples: Array, symmetries: Array) -> tuple[Weights, float]:
    """Return the gradient of the samples' summed loss, and their values' summed squared error."""
    flipped, gradient = zeroed(FLIPPED), zeroed(WEIGHTS)
    for name in MATRICES:
        flipped[name] = net[name].mT
    slopes = zeroed(WORK)
    arrays = (net, flipped, gradient, zeroed(WORK), slopes)
    labels = np.zeros(ROWS, np.float32)
    error = _add_up(arrays, slopes.view(np.uint8), labels, samples, symmetries, _views())
    return gradient, error


@cache
def _views() -> _Views:
    places = np.array([[*turned_indices(3, symmetry), FREE] for symmetry in SYMMETRIES])
    return _Views(places, np.array([DIGITS @ 3 ** to[:9] for to in places], np.uint16))


@kernel
def _add_up(
    arrays: tuple[Array, ...],
    slope_bytes: Array,
    labels: Array,
    samples: Array,
    symmetries: Array,
    views: _Views,
) -> float:
    records = Pass(arrays[0][0], arrays[1][0], arrays[2][0], arrays[3][0], arrays[4][0])
    work, slopes = records.work, records.slopes
    squared_error = 0.0
    for index in range(len(samples)):
        count = _pose(samples[index], views, symmetries[index], work, labels)
        evaluate(records.net, work, count)
        for byte in range(len(slope_bytes)):
            slope_bytes[byte] = 0
        _compare(work, labels, count, slopes)
        slopes["suspense"] = SUSPENSE_WEIGHT * (work["suspense"] - samples[index]["suspense"])
        squared_error += slopes["values"][0] ** 2
        add_gradient(records, count)
    return squared_error


@callee
def _pose(sample: Record, views: _Views, symmetry: int, work: Record, labels: Array) -> int:
    """Set the net's inputs and the labels of its rows, and count the moves."""
    to = views.places[symmetry]
    work["lit"], labels[0] = to[sample["lit"]], sample["value"]
    count = 0
    for board in range(9):
        work["codes"][to[board]] = views.codes[symmetry, sample["codes"][board]]
        for cell in range(9 * (sample["lit"] in (board, FREE))):
            if sample["moves"][board, cell] != UNLABELLED:
                count += 1
                work["moves"][count] = to[board] << 4 | to[cell]
                labels[count] = sample["moves"][board, cell] / LABEL_SCALE
    return count


@callee
def _compare(work: Record, labels: Array, count: int, slopes: Record) -> None:
    """Set the slopes of the rows' outputs. The moves' labels are overwritten."""
    for row in range(count + 1):
        weight, error = MOVE_WEIGHT if row else 1.0, np.tanh(work["values"][row]) - labels[row]
        slopes["values"][row] = weight * error
        slopes["doubts"][row] = weight * DOUBT_WEIGHT * (work["doubts"][row] - abs(error))
    given = wanted = 0.0
    for row in range(1, count + 1):
        slopes["priors"][row] = np.exp(min(max(work["priors"][row], -60), 60))
        labels[row] = np.exp(labels[row] / TEMPERATURE)
        given, wanted = given + slopes["priors"][row], wanted + labels[row]
    for row in range(1, count + 1):
        excess = slopes["priors"][row] / given - labels[row] / wanted
        slopes["priors"][row] = PRIOR_WEIGHT * excess
