"""Lists a state's moves, each with an estimate for the mover, for alpha-beta and the prover.

A closing move is worth the worse of its two roots. So both tactics and odds cost time in the size
of a group, rather than in its moves.
"""

from typing import NamedTuple

import numpy as np

from bot.ai.jit import Array, callee, inlined, kernel
from bot.ai.quantum.state import (
    CLASSICAL,
    DRAWN,
    GROUP,
    MARK,
    NEXT_NUMBER,
    O_WON,
    PARENT,
    PLAYING,
    RESULT,
    X_WON,
    play,
)

WIN = 1_000_000
"""A proven win. Estimates stay below half of this."""
NODES, BUDGET, GUESSES = range(3)
"""These count positions seen, the most allowed, and how often a value was only estimated."""
MOST_PLIES = 68
MOST_MOVES = 64 * 63 // 2

_FOR_X, _SUBTREE, _WAITING = range(3)
_EVEN_ODDS = 0.5
ENTRY = np.dtype(
    [("key", "i8"), ("lower", "i4"), ("upper", "i4"), ("move", "i2"), ("depth", "i2")], align=True
)


class Workspace(NamedTuple):
    lines: Array
    """This holds the squares of each line."""
    stakes: Array
    """This weighs a line of X's in an estimate, and one of O's, at 1 or less."""
    states: Array
    """There is a row for each ply."""
    moves: Array
    """Each ply has a row of `estimate << 12 | move`."""
    roots: Array
    """Each ply has a row with the estimate of each root."""
    odds: Array
    """These scratch rows hold a square's odds of ending as X's, its subtree's size and children."""
    table: Array
    """It holds `ENTRY` records, and its length is a power of two."""
    counters: Array


@inlined
def _weigh_subtrees(state: Array, area: int, odds: Array) -> None:
    for square in range(area):
        odds[_SUBTREE, square], odds[_WAITING, square] = 1, 0
    for square in range(area):
        odds[_WAITING, state[PARENT + square]] += 1
    # A root waits for itself, so each climb ends there at the latest.
    for leaf in range(area):
        square = leaf
        while odds[_WAITING, square] == 0:
            parent = state[PARENT + square]
            odds[_SUBTREE, parent] += odds[_SUBTREE, square]
            odds[_WAITING, parent] -= 1
            odds[_WAITING, square] = -1
            square = parent


@callee
def estimate(work: Workspace, state: Array) -> int:
    """Return the mover's lead in the odds of making each line, or the result of a finished game."""
    lines, odds = work.lines, work.odds
    sign = 1 if state[NEXT_NUMBER] & 1 else -1
    if state[RESULT] != PLAYING:
        return 0 if state[RESULT] == DRAWN else sign * (WIN if state[RESULT] == X_WON else -WIN)
    size = lines.shape[1]
    area = size * size
    _weigh_subtrees(state, area, odds)
    for square in range(area):
        number = state[CLASSICAL + square]
        if number:
            odds[_FOR_X, square] = number & 1
        else:
            odds[_FOR_X, square] = _EVEN_ODDS / odds[_SUBTREE, state[GROUP + square]]
    for square in range(area):
        if not state[CLASSICAL + square] and state[MARK + square] & 1:
            # The mark is pushed up the tree when the root falls below it.
            upwards = odds[_SUBTREE, square] / odds[_SUBTREE, state[GROUP + square]]
            odds[_FOR_X, state[PARENT + square]] += upwards
            odds[_FOR_X, square] += 1 - upwards
    lead = 0.0
    for line in range(len(lines)):
        for_x = for_o = 1.0
        for step in range(size):
            for_x *= odds[_FOR_X, lines[line, step]]
            for_o *= 1 - odds[_FOR_X, lines[line, step]]
        lead += work.stakes[0] * for_x - work.stakes[1] * for_o
    return sign * int(lead * (WIN / 2) / len(lines))


@kernel
def list_moves(work: Workspace, ply: int) -> int:
    """Fill this ply's row with every move and its estimate, and return how many there are."""
    state, area = work.states[ply], work.lines.shape[1] ** 2
    for square in range(area):
        work.roots[ply, square] = 2 * WIN
    count = 0
    for first in range(area):
        for second in range(first + 1, area):
            if state[CLASSICAL + first] or state[CLASSICAL + second]:
                continue
            move = first << 6 | second
            if state[GROUP + first] != state[GROUP + second]:
                play(work.states, ply, move, work.lines)
                value = -estimate(work, work.states[ply + 1])
            else:
                for root in (first, second):
                    if work.roots[ply, root] > WIN:
                        play(work.states, ply, root << 6 | root, work.lines)
                        after = work.states[ply + 1]
                        work.roots[ply, root] = -estimate(work, after)
                value = min(work.roots[ply, first], work.roots[ply, second])
            work.moves[ply, count] = value << 12 | move
            count += 1
    work.counters[NODES] += count
    return count


@kernel
def wins_now(work: Workspace, ply: int) -> bool:
    """Tell whether the mover can close a cycle that wins however it collapses."""
    state, lines = work.states[ply], work.lines
    size = lines.shape[1]
    side = state[NEXT_NUMBER] & 1
    # Only a group that holds all that is missing from a line can win, or else the last square.
    groups = -1 if state[NEXT_NUMBER] >= size * size - 1 else 0
    for line in range(len(lines)):
        group = -1
        for step in range(size):
            square = lines[line, step]
            if state[CLASSICAL + square]:
                if state[CLASSICAL + square] & 1 != side:
                    break
            elif group < 0 or group == state[GROUP + square]:
                group = state[GROUP + square]
            else:
                break
        else:
            groups |= 1 << group
    winning_groups = 0
    for root in range(size * size):
        group = state[GROUP + root]
        if groups >> group & 1 and not state[CLASSICAL + root]:
            play(work.states, ply, root << 6 | root, lines)
            work.counters[NODES] += 1
            if work.states[ply + 1, RESULT] == (X_WON if side else O_WON):
                if winning_groups >> group & 1:
                    return True
                winning_groups |= 1 << group
    return False


@inlined
def next_move(work: Workspace, ply: int, index: int, count: int) -> tuple[int, bool, int, int]:
    """Return the best untried move, whether it closes a cycle, and its roots, the worse first."""
    moves, best = work.moves[ply], index
    for other in range(index + 1, count):
        if moves[other] > moves[best]:
            best = other
    moves[index], moves[best] = moves[best], moves[index]
    move = moves[index] & 4095
    first, second = move >> 6, move & 63
    closes = work.states[ply, GROUP + first] == work.states[ply, GROUP + second]
    if closes and work.roots[ply, second] < work.roots[ply, first]:
        first, second = second, first
    return move, closes, first, second
