"""Lists what sets Quantum's searching levels apart."""

from typing import NamedTuple

ANY_DEPTH = 64


class SearchStyle(NamedTuple):
    depth: int
    width: int
    """It tries this many of the likeliest moves in each position."""
    nodes: int
    """Deepening stops after this many positions."""
    slip_percent: int = 0
    """This often, it plays any move that it cannot see losing. A win this turn is still taken."""
    caution: float = 1
    """The other side's odds count for this much.

    Below 1, a lively game is preferred to a dead draw.
    """


MEDIUM = SearchStyle(depth=1, width=1, nodes=0, slip_percent=55)
HARD = SearchStyle(depth=2, width=6, nodes=150_000, slip_percent=28)
_MASTER_NODES = {4: 4_000_000, 5: 3_000_000, 6: 2_400_000, 7: 1_900_000, 8: 1_500_000}
"""Each size has about a second's worth."""


def master_style(size: int) -> SearchStyle:
    return SearchStyle(depth=ANY_DEPTH, width=10, nodes=_MASTER_NODES[size], caution=0.7)
