"""Why a move or a record was not accepted."""

from bot.rules import MoveError


def explain(error: MoveError) -> str:
    return str(error)
