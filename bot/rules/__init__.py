"""Holds the rules of every game. Positions are immutable."""

from bot.rules.core import Move, Outcome, Pair, Position, Reason, Side, Square, mark_name
from bot.rules.errors import AmbiguousError, IllegalError, MoveError, UnreadableError
from bot.rules.families import FAMILIES, family_of, start, variants_of
from bot.rules.quantum import Quantum
from bot.rules.records import history, read_move, read_record
from bot.rules.ultimate import Ultimate

__all__ = [
    "FAMILIES",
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
    "family_of",
    "history",
    "mark_name",
    "read_move",
    "read_record",
    "start",
    "variants_of",
]
