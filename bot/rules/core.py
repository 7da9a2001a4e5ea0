"""Holds what every game shares: sides, squares, outcomes and the protocol of a position."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple, Protocol, Self

from bot.rules.errors import CommonFault, IllegalError, UnreadableError

_COORDINATE = re.compile(r"([a-z])([0-9]{1,2})")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Side(StrEnum):
    X = "X"
    O = "O"

    @property
    def other(self) -> Side:
        return Side.O if self is Side.X else Side.X

    @staticmethod
    def of_move(number: int) -> Side:
        """Return who makes move `number`, counting from 1."""
        return Side.X if number % 2 else Side.O


@lru_cache(maxsize=128)
def mark_name(number: int) -> str:
    """Return a numbered mark as players write it: X₁, O₂."""
    return f"{Side.of_move(number)}{str(number).translate(_SUBSCRIPTS)}"


class Square(NamedTuple):
    """A square is counted from 0 at the top left, so squares sort in reading order."""

    row: int
    column: int

    @staticmethod
    def parse(text: str) -> Square:
        """Read a square as records write it. `Position.parse` reads what people type."""
        match = _COORDINATE.fullmatch(text)
        if match is None:
            raise UnreadableError(CommonFault.NOT_A_SQUARE)
        return Square(int(match[2]) - 1, ascii_lowercase.index(match[1]))

    @property
    def squares(self) -> tuple[Square, ...]:
        """Every kind of move lists the squares that it names."""
        return (self,)

    @property
    def letter(self) -> str:
        return ascii_lowercase[self.column]

    def is_on_grid(self, size: int) -> bool:
        return 0 <= self.row < size and 0 <= self.column < size

    def require_on_grid(self, size: int) -> None:
        if not self.is_on_grid(size):
            raise IllegalError(CommonFault.OFF_GRID, square=self, corner=Square(size - 1, size - 1))

    def __str__(self) -> str:
        return f"{ascii_lowercase[self.column]}{self.row + 1}"


class Pair(NamedTuple):
    """The two squares of a quantum mark, in reading order."""

    first: Square
    second: Square

    @staticmethod
    def of(one: Square, another: Square) -> Pair:
        return Pair(min(one, another), max(one, another))

    @property
    def squares(self) -> tuple[Square, ...]:
        return tuple(self)

    def twin_of(self, square: Square) -> Square:
        return self.second if square == self.first else self.first

    def __str__(self) -> str:
        return f"{self.first}-{self.second}"


Move = Square | Pair


class Reason(StrEnum):
    LINE = "line"
    EARLIER_LINE = "earlier-line"
    NO_LINE_LEFT = "no-line-left"


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side | None
    reason: Reason


class Position(Protocol):
    """A position is an immutable game so far."""

    @property
    def family(self) -> str:
        """Return the game, whatever its size. Each layer's registry has it as a key."""

    @property
    def variant(self) -> str:
        """Return the first word of the record, such as `ultimate` or `quantum3`."""

    @property
    def size(self) -> int:
        """The grid has this many squares along a side."""

    @property
    def moves(self) -> tuple[Move, ...]: ...

    @property
    def movers(self) -> tuple[Side, ...]:
        """Return the side that made each of `moves`."""

    @property
    def placed(self) -> tuple[tuple[Side, Move], ...]:
        """Return each mark on the grid, and where it is, however it came there."""

    @property
    def move_number(self) -> int:
        """Return the number of the latest move, as players count.

        A collapse does not advance it.
        """

    @property
    def record(self) -> str: ...

    @property
    def turn(self) -> Side | None:
        """Return the side to move, or None once the game is over."""

    @property
    def outcome(self) -> Outcome | None: ...

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Return them in reading order."""

    def play(self, move: Move) -> Self:
        """Return the position after `move`. Raises IllegalError."""

    def parse(self, typed: str, selected: Square | None = None) -> Move:
        """Return the legal move that a person meant, after tapping any `selected`.

        Raises MoveError.
        """

    def can_select(self, square: Square) -> bool:
        """Tell whether `square` can be the first half of a choice."""

    def moves_from(self, selected: Square | None) -> tuple[Move, ...]:
        """Return the legal moves that a selection leaves to choose from, or with none all."""

    def selection_for(self, move: Move) -> Square | None:
        """Return what to select so that a player who is shown `move` can see its buttons."""

    @property
    def has_points(self) -> bool:
        """Tell whether its results are scored."""

    def score(self, side: Side) -> int | None:
        """Return the points that `side` earned, or None if the game goes on or has no points."""


def write_record(variant: str, moves: tuple[Move, ...]) -> str:
    return " ".join((variant, *map(_written, moves)))


_written = lru_cache(maxsize=4096)(str)
