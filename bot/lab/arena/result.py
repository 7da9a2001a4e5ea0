"""Works out a match's result, and the difference in strength that it implies."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, pvariance
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class ArenaResult(NamedTuple):
    """Holds the first player's result. An Elo figure is infinite when the share is 0 or 1."""

    wins: int
    draws: int
    losses: int
    share: float
    elo: float
    elo_low: float
    elo_high: float

    def __str__(self) -> str:
        return (
            f"{self.wins}–{self.draws}–{self.losses} (win–draw–loss), {self.share:.1%} of the "
            f"points, {self.elo:+.0f} Elo (95%: {self.elo_low:+.0f} to {self.elo_high:+.0f})"
        )


def pairs_of(points: Sequence[float]) -> list[float]:
    """The two games of an opening are not independent, so their mean is one observation."""
    return [fmean(points[index : index + 2]) for index in range(0, len(points), 2)]


def result_of(points: Sequence[float]) -> ArenaResult:
    """Sum up each game's points, given in the order played."""
    pairs = pairs_of(points)
    share = fmean(points)
    # Wilson's interval, which holds up near 0 and 1, on the coin tosses worth as much as the pairs.
    variance = pvariance(pairs)
    tosses = len(pairs) * (share * (1 - share) / variance if variance else 1)
    spread = _Z * math.sqrt(share * (1 - share) * tosses + _Z**2 / 4)
    low, high = ((share * tosses + _Z**2 / 2 + way * spread) / (tosses + _Z**2) for way in (-1, 1))
    return ArenaResult(
        wins=points.count(1),
        draws=points.count(0.5),
        losses=points.count(0),
        share=share,
        elo=elo(share),
        elo_low=elo(low if share > 0 else 0),
        elo_high=elo(high if share < 1 else 1),
    )


def elo(share: float) -> float:
    if not 0 < share < 1:
        return math.copysign(math.inf, share - 0.5)
    return 400 * math.log10(share / (1 - share))
