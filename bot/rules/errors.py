"""Says why a move or a record was not accepted, as data. `bot.language.moves.explain` words it."""

from enum import Enum, auto
from typing import Any, ClassVar


class Fault(Enum):
    """Each family lists its own faults in a subclass."""


class CommonFault(Fault):
    UNKNOWN_VARIANT = auto()
    NOT_A_SQUARE = auto()
    NOT_A_MOVE = auto()
    SEVERAL_READINGS = auto()
    OFF_GRID = auto()
    GAME_OVER = auto()
    DOUBTFUL_LETTER = auto()
    NO_MOVES_IN_LINK = auto()


class MoveError(ValueError):
    """`position` is given when it can show what would work instead.

    `facts` are squares and numbers, and never raw input, so they are safe to show anywhere.
    """

    code: ClassVar[str]

    def __init__(self, fault: Fault, position: Any = None, **facts: Any) -> None:
        super().__init__(fault)
        self.fault = fault
        self.position = position
        self.facts = facts
        self.number_in_record: int | None = None
        """This move of a record was at fault, counting from 1."""

    def __str__(self) -> str:
        """This wording is only for logs."""
        facts = {**self.facts, "move": self.number_in_record}
        return " ".join((self.fault.name, *(f"{k}={v}" for k, v in facts.items() if v is not None)))


class UnreadableError(MoveError):
    """The text is not a move."""

    code = "unreadable"


class AmbiguousError(MoveError):
    """The text could mean more than one move."""

    code = "ambiguous"


class IllegalError(MoveError):
    """The move is clear, and the rules forbid it."""

    code = "illegal"
