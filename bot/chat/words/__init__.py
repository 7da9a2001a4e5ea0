"""Holds the words that any feature may need."""

from bot.game.model.refusals import Refusal
from bot.language import moves
from bot.rules import MoveError


def explain(error: Refusal | MoveError) -> str:
    return moves.explain(error) if isinstance(error, MoveError) else error.explain()
