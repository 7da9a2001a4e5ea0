"""Describes an analysis board: a main line, and at most one variation from it."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple, Self
from zlib import crc32

from bot.ai import Valuation
from bot.rules import Move, Position, Square
from bot.rules.records import position_after

KEPT = 20
"""A member keeps this many private boards and as many public ones, the latest to be used."""


@dataclass(frozen=True, slots=True)
class Analysis:
    id: str
    owner_id: int
    main: Position
    line: Position
    """This is the one being looked at, to its end. It may be the main line."""
    is_public: bool = False
    shows_values: bool = True

    @property
    def shared_moves(self) -> int:
        """Count the moves that the line has in common with the main line."""
        pairs = zip(self.main.moves, self.line.moves, strict=False)
        return len([*takewhile(lambda pair: pair[0] == pair[1], pairs)])

    @property
    def is_in_a_variation(self) -> bool:
        return self.line != self.main

    def with_move(self, at: int, move: Move) -> Self:
        """Play it after that many of the line's moves. At its end, the main line grows."""
        reached = position_after(self.line, at).play(move)
        for known in (self.line, self.main):
            if known.moves[: len(reached.moves)] == reached.moves:
                return replace(self, line=known)
        is_longer = reached.moves[:-1] == self.main.moves
        return replace(self, line=reached, main=reached if is_longer else self.main)


class Viewpoint(NamedTuple):
    """This is what a board shows just now."""

    analysis: Analysis
    position: Position
    selected: Square | None = None
    valuation: Valuation | None = None
    note: str = ""

    @property
    def at(self) -> int:
        return len(self.position.moves)

    @property
    def checksum(self) -> int:
        """Tell this position from another that its board may have at the same move later."""
        return crc32(self.position.record.encode())
