"""Finds where a side had a proved win, and let it go."""

from itertools import pairwise

from bot.ai.answers import TooHardError
from bot.ai.proofs import Proof
from bot.rules import Position, Side, history

_BUDGET = 300_000
"""The result of every move must be proved within this, so that a solver's is quick to judge."""
_MOST_TOO_HARD = 2
_MOST_FROM_A_GAME = 3


def missed_wins(game: Position, side: Side, given_moves: int) -> list[tuple[str, int]]:
    """Return each such record and the turns of its shortest win, from the end of the game back."""
    found: list[tuple[str, int]] = []
    too_hard = 0
    for before, after in [*pairwise(history(game))][given_moves:][::-1]:
        if before.turn is not side:
            continue
        try:
            proof = Proof(before, side, _BUDGET)
            if not proof.wins(after) and (turns := proof.turns_to_win(before)) is not None:
                for move in before.legal_moves:
                    proof.wins(before.play(move))
                found.append((before.record, turns))
        except TooHardError:
            too_hard += 1
        # Earlier positions would be harder still.
        if too_hard == _MOST_TOO_HARD or len(found) == _MOST_FROM_A_GAME:
            break
    return found
