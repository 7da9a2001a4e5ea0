"""Positions to test the players on, and what the rules alone say about them."""

from functools import cache

from tests.games import random_game


@cache
def unfinished(name, games):
    return [position for seed in range(games) for position in random_game(name, seed)[:-1]]


def won_by(position, side):
    return position.outcome is not None and position.outcome.winner is side


def exhaustive_value(position):
    """For X, by plain minimax over the rules. Only for positions near the end."""
    if position.outcome:
        return {"X": 1, None: 0, "O": -1}[position.outcome.winner]
    sign = 1 if position.turn == "X" else -1
    best = -1
    for move in position.legal_moves:
        best = max(best, sign * exhaustive_value(position.play(move)))
        if best == 1:
            break
    return sign * best
