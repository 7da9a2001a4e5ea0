"""The rules of both games. Positions are immutable."""

from bot.rules.core import Move, Outcome, Pair, Position, Reason, Side, Square, mark_name
from bot.rules.errors import AmbiguousError, IllegalError, MoveError, UnreadableError
from bot.rules.quantum import Quantum
from bot.rules.records import history, read_move, read_record, start
from bot.rules.ultimate import Ultimate

__all__ = [
    "AmbiguousError",
    "IllegalError",
    "Move",
    "MoveError",
    "Outcome",
    "Pair",
    "Position",
    "Quantum",
    "Reason",
    "Side",
    "Square",
    "Ultimate",
    "UnreadableError",
    "history",
    "mark_name",
    "read_move",
    "read_record",
    "start",
]
