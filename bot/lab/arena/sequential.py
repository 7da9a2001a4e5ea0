"""Runs Wald's sequential test of which of two differences in strength a match bears out."""

import math
from collections.abc import Sequence
from statistics import fmean, pvariance
from typing import NamedTuple

from bot.lab.arena.result import pairs_of

_RISK = 0.05
"""This is the chance of choosing either difference when the other is true."""
BOUND = math.log((1 - _RISK) / _RISK)


class SequentialTest(NamedTuple):
    """Chooses between two Elo differences for the first player."""

    low: float
    high: float

    def evidence(self, points: Sequence[float]) -> float:
        """Return the log-likelihood ratio of `high` to `low`, from each game's points."""
        pairs = pairs_of(points[: len(points) // 2 * 2])
        if not pairs:
            return 0
        low, high = (1 / (1 + 10 ** (-elo / 400)) for elo in self)
        # The two extremes keep a short run of equal pairs from looking certain.
        variance = pvariance([*pairs, 0, 1])
        return len(pairs) * (high - low) * (fmean(pairs) - (low + high) / 2) / variance

    def choice(self, points: Sequence[float]) -> float | None:
        """Return the difference that the games show, or None while more are needed."""
        evidence = self.evidence(points)
        return self.high if evidence >= BOUND else self.low if evidence <= -BOUND else None

    def describe(self, points: Sequence[float]) -> str:
        choice = self.choice(points)
        verdict = "is undecided" if choice is None else f"chose {choice:+g}"
        return (
            f"The test of {self.low:+g} against {self.high:+g} Elo {verdict}: "
            f"the log-likelihood ratio is {self.evidence(points):+.2f}, and ±{BOUND:.2f} decides."
        )
