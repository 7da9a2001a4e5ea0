"""Describes one question of a lesson."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Generic, TypeVar, cast

from bot.rules import Move, Position, read_record

P = TypeVar("P", bound=Position)


class Mistake(Enum):
    """Each family lists its own wrong answers in a subclass."""


@dataclass(frozen=True)
class Step(Generic[P]):
    topic: str
    """This is the key to its wording."""
    record: str
    mistake_in: Callable[[P], Mistake | None]
    """Is given the position after an answer."""

    @cached_property
    def position(self) -> P:
        return cast(P, read_record(self.record))

    def judge(self, move: Move) -> Mistake | None:
        """Return the mistake, or None for a right answer. An illegal move raises IllegalError."""
        return self.mistake_in(self.position.play(move))
