"""Describes what the computer answers with."""

from dataclasses import dataclass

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


class TooHardError(Exception):
    """A proof needed more positions than it was allowed."""
