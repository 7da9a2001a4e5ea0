"""Fits the value net to self-play samples: AdamW on cross-entropy, under random symmetries."""

from functools import cache
from typing import NamedTuple

import numpy as np

from bot.ai.jit import callee, kernel
from bot.ai.symmetry import SYMMETRIES, turned_indices
from bot.ai.ultimate.net import (
    BOARD_INPUTS,
    FREE,
    GATES,
    HIDDEN,
    INPUTS,
    LIT_INPUT,
    UNITS,
    Array,
    Weights,
    aligned_zeros,
    patterns,
)

BATCH = 2048
_SHAPES = ((INPUTS, HIDDEN), (FREE + 1, UNITS, GATES), (FREE + 1, 4, UNITS))
_MOMENTUM, _SMOOTHING, _DECAY = 0.9, 0.995, 0.02
_LIMIT = 4.0
"""Keeps the weights well inside the search's fixed point."""

f32 = np.float32


class Learner(NamedTuple):
    """Every weight in one flat array, with Adam's two averages for each, and its own average."""

    parameters: Array
    momentum: Array
    variance: Array
    average: Array

    @staticmethod
    def fresh(random: np.random.Generator) -> "Learner":
        size = sum(int(np.prod(shape)) for shape in _SHAPES)
        learner = Learner(*(aligned_zeros(size, f32) for _ in Learner._fields))
        # The variance starts high, which stands in for a warm-up.
        learner.variance[:] = 1e-7
        first, second, head = _layers(learner.parameters)
        first[:] = random.normal(0, 0.02, first.shape)
        first[LIT_INPUT:] += 0.25
        second[:] = random.normal(0, 0.1, second.shape[1:])
        head[:, 1:3] = random.normal(0, 0.2, (2, UNITS))
        learner.average[:] = learner.parameters
        return learner

    @property
    def weights(self) -> Weights:
        """The average, which is free of the last few batches' noise."""
        return _layers(self.average)

    def study(
        self, samples: Array, batches: int, rate: float, random: np.random.Generator
    ) -> float:
        """Learn from random batches, and return their mean squared error."""
        gradient = aligned_zeros(len(self.parameters), f32)
        weights, slopes = _layers(self.parameters), _layers(gradient)
        scratch = aligned_zeros(5 * HIDDEN, f32).reshape(5, HIDDEN)
        active = np.zeros(96, np.uint32)
        error = 0.0
        for _ in range(batches):
            batch = samples.take(random.integers(len(samples), size=BATCH))
            symmetries = random.integers(len(SYMMETRIES), size=BATCH)
            error += _backpropagate(weights, slopes, batch, symmetries, _views(), scratch, active)
            _step(self, gradient, f32(rate))
        return error / max(1, batches * BATCH)


class _Views(NamedTuple):
    boards: Array
    """[symmetry, board or FREE]: where it goes."""
    patterns: Array
    """[symmetry, code]"""
    inputs: Array
    """[pattern]: its inputs, padded with -1."""


def _layers(flat: Array) -> Weights:
    ends = np.cumsum([np.prod(shape) for shape in _SHAPES])
    parts = zip(np.split(flat, ends[:-1]), _SHAPES, strict=True)
    return Weights(*(part.reshape(shape) for part, shape in parts))


@cache
def _views() -> _Views:
    pattern_of, inputs = patterns()
    boards = np.array([[*turned_indices(3, symmetry), FREE] for symmetry in SYMMETRIES])
    digits = np.arange(3**9)[:, None] // 3 ** np.arange(9) % 3
    return _Views(boards, np.array([pattern_of[digits @ 3 ** to[:9]] for to in boards]), inputs)


@callee
def _list_inputs(codes: Array, lit: int, symmetry: int, views: _Views, active: Array) -> int:
    active[0] = LIT_INPUT + lit
    count = 1
    for board in range(9):
        for offset in views.inputs[views.patterns[symmetry, codes[board]]]:
            if offset < 0:
                break
            active[count] = views.boards[symmetry, board] * BOARD_INPUTS + offset
            count += 1
    return count


@kernel
def _backpropagate(
    weights: Weights,
    slopes: Weights,
    batch: Array,
    symmetries: Array,
    views: _Views,
    scratch: Array,
    active: Array,
) -> float:
    """Add each sample's gradient to `slopes`, and return the sum of squared errors."""
    sums, gates, units = scratch[0], scratch[1], scratch[2]
    gate_slopes, sum_slopes = scratch[3], scratch[4]
    first, first_slopes = weights.first, slopes.first
    squared_error = 0.0
    for index in range(len(batch)):
        sample, symmetry = batch[index], symmetries[index]
        lit = views.boards[symmetry, sample["lit"]]
        count = _list_inputs(sample["codes"], lit, symmetry, views, active)
        second, head = weights.second[lit], weights.head[lit]
        second_slopes, head_slopes = slopes.second[lit], slopes.head[lit]

        for lane in range(HIDDEN):
            sums[lane] = 0
        # Four rows at a time keep more reads from memory in flight.
        for nth in range(0, count - 3, 4):
            a, b = first[active[nth]], first[active[nth + 1]]
            c, d = first[active[nth + 2]], first[active[nth + 3]]
            for lane in range(HIDDEN):
                sums[lane] += a[lane] + b[lane] + c[lane] + d[lane]
        for nth in range(count & ~3, count):
            row = first[active[nth]]
            for lane in range(HIDDEN):
                sums[lane] += row[lane]
        for lane in range(HIDDEN):
            sums[lane] = min(max(sums[lane], f32(0)), f32(1))
        for lane in range(GATES):
            gates[lane] = sums[lane] * sums[GATES + lane]
            gate_slopes[lane] = 0
        total = head[3, 0]
        for unit in range(UNITS):
            level = head[0, unit]
            for lane in range(GATES):
                level += second[unit, lane] * gates[lane]
            units[unit] = level
            total += level * head[1, unit] + max(level, f32(0)) * head[2, unit]

        error = f32(np.tanh(total)) - sample["value"]
        squared_error += error * error
        error /= f32(len(batch))
        head_slopes[3, 0] += error
        for unit in range(UNITS):
            slope = error * (head[1, unit] + f32(units[unit] > 0) * head[2, unit])
            head_slopes[0, unit] += slope
            head_slopes[1, unit] += error * units[unit]
            head_slopes[2, unit] += error * max(units[unit], f32(0))
            for lane in range(GATES):
                second_slopes[unit, lane] += slope * gates[lane]
            for lane in range(GATES):
                gate_slopes[lane] += slope * second[unit, lane]
        for lane in range(GATES):
            one, another = sums[lane], sums[GATES + lane]
            sum_slopes[lane] = gate_slopes[lane] * another * f32((one > 0) & (one < 1))
            sum_slopes[GATES + lane] = gate_slopes[lane] * one * f32((another > 0) & (another < 1))
        for nth in range(count):
            row = first_slopes[active[nth]]
            for lane in range(HIDDEN):
                row[lane] += sum_slopes[lane]
    return squared_error


@kernel
def _step(learner: Learner, gradient: Array, rate: f32) -> None:
    parameters, momentum, variance, average = learner
    for index in range(len(parameters)):
        # The tiny terms keep unused weights' averages out of the slow subnormal range.
        slope = gradient[index] + f32(1e-15)
        gradient[index] = 0
        momentum[index] += (slope - momentum[index]) * f32(1 - _MOMENTUM)
        variance[index] += (slope * slope - variance[index]) * f32(1 - _SMOOTHING)
        change = momentum[index] / (np.sqrt(variance[index]) + f32(1e-7))
        moved = parameters[index] - rate * (change + f32(_DECAY) * parameters[index])
        parameters[index] = min(max(moved, f32(-_LIMIT)), f32(_LIMIT))
        average[index] += (parameters[index] - average[index]) * f32(1 - _SMOOTHING)
