"""Why a move or a record was not accepted."""

from typing import ClassVar


class MoveError(ValueError):
    """Carries a code for programs and a sentence for people.

    The sentence never repeats raw input, so it is safe to show anywhere.
    """

    code: ClassVar[str]


class UnreadableError(MoveError):
    """The text is not a move."""

    code = "unreadable"


class AmbiguousError(MoveError):
    """The text could mean more than one move."""

    code = "ambiguous"


class IllegalError(MoveError):
    """The move is clear, and the rules forbid it."""

    code = "illegal"
