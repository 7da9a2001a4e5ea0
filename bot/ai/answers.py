"""Describes what the computer answers with."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules import Move


@dataclass(frozen=True, slots=True)
class Choice:
    move: Move
    nodes: int
    """This counts how many positions or playouts were looked at."""


@dataclass(frozen=True, slots=True)
class Appraisal:
    value: float
    """The expected result, from -1 (O wins) to 1 (X wins)."""
    best: Move | None
    """There is none once the game is over."""
    exact: bool
    """This tells whether the value is proven rather than estimated."""


@dataclass(frozen=True, slots=True)
class SearchResult:
    move: Move
    value: float
    """It runs from -1 to 1, for the side to move."""
    exact: bool
    nodes: int


class Worth(NamedTuple):
    """Says what a move is worth to the side that makes it."""

    value: float
    """It runs from -1 to 1."""
    exact: bool

    @property
    def score(self) -> float:
        """Return the expected score from 0 to 1, which is just 0, 0.5 or 1 only if it is proved."""
        score = round((self.value + 1) / 2, 3)
        return score if self.exact else {0: 0.001, 0.5: 0.501, 1: 0.999}.get(score, score)


@dataclass(frozen=True, slots=True)
class Valuation:
    worths: dict[Move, Worth]
    """The best move comes first."""
    line: tuple[Move, ...]
    """This is the best move, and how play should go on from it."""


class TooHardError(Exception):
    """A proof needed more positions than it was allowed."""
