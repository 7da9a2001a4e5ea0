"""Runs Quantum's alpha-beta search. Values are for the side to move."""

from typing import Any

import numpy as np

from bot.ai.jit import callee, kernel
from bot.ai.quantum.moves import (
    BUDGET,
    GUESSES,
    NODES,
    WIN,
    Workspace,
    estimate,
    list_moves,
    next_move,
    wins_now,
)
from bot.ai.quantum.state import GROUP, PLAYING, RESULT, key_of, play

_PROVEN_DEPTH = 127


@kernel
def search(work: Workspace, ply: int, depth: int, width: int, alpha: int, beta: int) -> int:
    """Return the value of this ply's state, trying the `width` likeliest moves for `depth` moves.

    A win on the mover's turn is always seen. The value is void if the budget has run out.
    """
    state, counters = work.states[ply], work.counters
    counters[NODES] += 1
    if state[RESULT] != PLAYING:
        return estimate(work, state)
    if wins_now(work, ply):
        return WIN
    if depth == 0:
        counters[GUESSES] += 1
        return estimate(work, state)

    key = key_of(state, work.lines.shape[1] ** 2)
    entry = work.table[key & len(work.table) - 1]
    known_move = entry["move"] if entry["key"] == key else -1
    if known_move >= 0 and entry["depth"] >= depth:
        lower, upper = int(entry["lower"]), int(entry["upper"])
        if lower >= beta or upper <= alpha or lower == upper:
            counters[GUESSES] += entry["depth"] != _PROVEN_DEPTH
            return upper if upper <= alpha else lower

    guesses = counters[GUESSES]
    moves, count = work.moves[ply], list_moves(work, ply)
    for index in range(count):
        if moves[index] & 4095 == known_move:
            moves[index] = 2 * WIN << 12 | known_move
    best, best_move = -WIN - 1, 0
    for index in range(count):
        # A loss is only believed once every move has been tried.
        if index >= width and best > -WIN:
            counters[GUESSES] += 1
            break
        move, closes, first, second = next_move(work, ply, index, count)
        floor, value = max(alpha, best), WIN
        for root in (first, second):
            play(work.states, ply, root << 6 | root if closes else move, work.lines)
            value = min(value, -search(work, ply + 1, depth - 1, width, -beta, -floor))
            if not closes or value <= floor:
                break
        if counters[NODES] > counters[BUDGET]:
            return 0
        if value > best:
            best, best_move = value, move
            if best >= beta:
                break

    entry["key"], entry["move"] = key, best_move
    entry["depth"] = _PROVEN_DEPTH if guesses == counters[GUESSES] else depth
    entry["lower"] = best if best > alpha else -WIN
    entry["upper"] = best if best < beta else WIN
    return best


@callee
def _try_first(work: Workspace, move: int, depth: int, width: int, alpha: int, beta: int) -> int:
    """Return the value of a move in the first ply."""
    first, second = move >> 6, move & 63
    closes = work.states[0, GROUP + first] == work.states[0, GROUP + second]
    # Not a literal, for which numba would compile the search a second time.
    ply: Any = np.int64(1)
    value = WIN
    for root in (first, second):
        play(work.states, ply - 1, root << 6 | root if closes else move, work.lines)
        value = min(value, -search(work, ply, depth - 1, width, -beta, -alpha))
        if not closes or value <= alpha:
            break
    return value


@kernel
def count_worse(work: Workspace, count: int, depth: int, value: int) -> int:
    """Return how many of the first ply's moves are worth less than `value`."""
    worse = 0
    for index in range(count):
        move = work.moves[0, index] & 4095
        worse += _try_first(work, move, depth, count, value - 1, value) < value
    return worse


@kernel
def value_of(work: Workspace, move: int, depth: int, width: int) -> int:
    """Return the value of a move in the first ply, and not only a bound on it."""
    ceiling: Any = np.int64(WIN + 1)
    return _try_first(work, move, depth, width, -ceiling, ceiling)


@kernel
def rank(work: Workspace, count: int, depth: int, width: int, tried: int) -> int:
    """Search the first ply's moves in their order, and return the index of the best, or -1.

    Each searched move gets its new value, which is only an upper bound unless it was the best so
    far. Moves past the first `tried` are searched only while every move has lost.
    """
    best: Any = np.int64(-WIN - 1)
    best_index, ceiling = -1, -best - 1
    for index in range(count):
        if best >= WIN:
            break
        if index >= tried and best > -WIN:
            work.counters[GUESSES] += 1
            break
        move = work.moves[0, index] & 4095
        value = _try_first(work, move, depth, width, best, ceiling)
        if work.counters[NODES] > work.counters[BUDGET]:
            break
        work.moves[0, index] = value << 12 | move
        if value > best:
            best, best_index = value, index
    return best_index
