"""Fits the net to self-play samples, each seen under a random symmetry.

Its matrices follow Muon, which evens out a step's strong and weak directions, and the rest Adam.
"""

from typing import NamedTuple

import numpy as np

from bot.ai.jit import Array
from bot.ai.ultimate.looks import CELL_KINDS, UNPLAYABLE
from bot.ai.ultimate.net import SCALE, SHIFT
from bot.ai.ultimate.weights import MATRICES, SHAPES, WEIGHTS, Weights, zeroed
from bot.lab.train.loss import gradient_of
from bot.rules.symmetry import SYMMETRIES

BATCH = 1024
_MOMENTUM, _SMOOTHING, _DECAY = 0.9, 0.99, 0.05
_MUON_RATE = 2.0
"""This multiplies Adam's rate."""


class Learner(NamedTuple):
    """Holds the weights, Adam's two averages for each, and its own average."""

    parameters: Weights
    momentum: Weights
    variance: Weights
    average: Weights
    """This one plays, as it is free of the last few batches' noise."""

    @staticmethod
    def fresh(random: np.random.Generator) -> "Learner":
        learner = Learner(*(zeroed(WEIGHTS) for _ in Learner._fields))
        net = learner.parameters
        for name, shape in SHAPES.items():
            if name in MATRICES:
                # A round starts by changing a board only a little.
                gain = 0.35 if name in ("keep", "hear") else 1
                net[name] = random.normal(0, gain / np.sqrt(shape[-2]), shape)
            elif not name.endswith("bias"):
                net[name] = random.normal(0, 0.1, shape)
        net["links"][..., SCALE:SHIFT] += 0.7
        net["links"][:, :, UNPLAYABLE::CELL_KINDS] = 0
        # The variance starts high, which stands in for a warm-up.
        _flat(learner.variance)[:] = 1e-5
        learner.average[:] = net
        return learner

    def study(
        self, samples: Array, batches: int, rate: float, random: np.random.Generator
    ) -> float:
        """Learn from random batches, and return the mean squared error of their values."""
        squared_error = 0.0
        for _ in range(batches):
            batch = samples.take(random.integers(len(samples), size=BATCH))
            symmetries = random.integers(len(SYMMETRIES), size=BATCH)
            gradient, error = gradient_of(self.parameters, batch, symmetries)
            self._step(gradient, rate)
            squared_error += error
        return squared_error / max(1, batches * BATCH)

    def _step(self, gradient: Weights, rate: float) -> None:
        parameters, momentum, variance, average = map(_flat, self)
        # The tiny term keeps unused weights' averages out of the slow subnormal range.
        slopes = _flat(gradient) / BATCH + 1e-15
        momentum += (slopes - momentum) * (1 - _MOMENTUM)
        variance += (slopes * slopes - variance) * (1 - _SMOOTHING)
        change = momentum / (np.sqrt(variance) + 1e-8)
        for name in MATRICES:
            change.view(WEIGHTS)[name] = _MUON_RATE * _evened(self.momentum[name])
        parameters -= rate * (change + _DECAY * parameters)
        average += (parameters - average) * (1 - _SMOOTHING)


def _flat(net: Weights) -> Array:
    return net.view(np.float32)


def _evened(matrices: Array) -> Array:
    """Bring every singular value near 1, by the Newton–Schulz steps of Jordan and others' Muon."""
    matrices = matrices / (np.linalg.norm(matrices, axis=(-2, -1), keepdims=True) + 1e-20)
    for _ in range(5):
        square = matrices @ matrices.mT
        matrices = 3.4445 * matrices + (2.0315 * square @ square - 4.775 * square) @ matrices
    return np.asarray(matrices)
