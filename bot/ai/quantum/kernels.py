"""Alpha-beta and the proof of a win for Quantum, over positions that await no collapse.

A group of k entangled squares holds k-1 marks, and settles in one of k ways: the mark that closes
it takes one square, the *root*, and pushes every other mark away from there. So a closing move is
worth the worse of its two roots, and both tactics and odds cost time in k rather than in moves.

A state is one row of bytes, with the sections named below. Squares count in reading order, and
odd numbers are X's. A move is `first << 6 | second`; a root is written as `root << 6 | root`.
Values are for the side to move.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.ai.jit import callee, inlined, kernel

Array = NDArray[Any]

CLASSICAL = 0
"""By square: the number of its classical mark, or 0."""
GROUP = 64
"""By square: the root of its group, which is kept as a tree."""
PARENT = 128
"""By square: the next square towards the root. A root is its own parent."""
MARK = 192
"""By square: the number of the mark that it shares with its parent."""
NEXT_NUMBER = 256
RESULT = 257
STATE_SIZE = 264

PLAYING, X_WON, O_WON, DRAWN = range(4)
WIN = 1_000_000
"""A proven win. Estimates stay below half of this."""
NODES, BUDGET, GUESSES = range(3)
"""The counters: positions seen, the most allowed, and how often a value was only estimated."""
MOST_PLIES = 68
MOST_MOVES = 64 * 63 // 2

_FOR_X, _SUBTREE, _WAITING = range(3)
_EVEN_ODDS = 0.5
_PROVEN_DEPTH = 127
ENTRY = np.dtype(
    [("key", "i8"), ("lower", "i4"), ("upper", "i4"), ("move", "i2"), ("depth", "i2")], align=True
)


class Workspace(NamedTuple):
    lines: Array
    """The squares of each line."""
    stakes: Array
    """What a line of X's counts for in an estimate, and what one of O's does: at most 1."""
    states: Array
    """A row for each ply."""
    moves: Array
    """A row for each ply: `estimate << 12 | move`."""
    roots: Array
    """A row for each ply: the estimate of each root."""
    odds: Array
    """Scratch rows by square: its odds of ending as X's, its subtree's size, children to count."""
    table: Array
    """Of `ENTRY`; its length is a power of two."""
    counters: Array


@inlined
def _reroot(state: Array, square: int, parent: int, mark: int, group: int, area: int) -> None:
    """Hang a square's whole group, by that square, from `parent`."""
    old_group = state[GROUP + square]
    while True:
        next_square, next_mark = state[PARENT + square], state[MARK + square]
        state[PARENT + square], state[MARK + square] = parent, mark
        if next_square == square:
            break
        parent, mark, square = square, next_mark, next_square
    for other in range(area):
        if state[GROUP + other] == old_group:
            state[GROUP + other] = group


@callee
def _judge(state: Array, lines: Array) -> int:
    earliest, result, blocked = 127, PLAYING, 0
    for line in range(len(lines)):
        xs = os = highest = 0
        for step in range(lines.shape[1]):
            number = state[CLASSICAL + lines[line, step]]
            xs += number & 1
            os += number != 0 and not number & 1
            highest = max(highest, number)
        blocked += xs > 0 and os > 0
        if max(xs, os) == lines.shape[1] and highest < earliest:
            earliest, result = highest, X_WON if xs else O_WON
    return DRAWN if blocked == len(lines) else result


@kernel
def play(states: Array, ply: int, move: int, lines: Array) -> None:
    """Write the state after a link between two groups, or after a root, into the next row."""
    state, area = states[ply + 1], lines.shape[1] ** 2
    for slot in range(STATE_SIZE):
        state[slot] = states[ply, slot]
    first, second, number = move >> 6, move & 63, state[NEXT_NUMBER]
    state[NEXT_NUMBER] += 1
    group = state[GROUP + first]
    _reroot(state, second, first, number, group, area)
    if first != second:
        return
    left = last = 0
    for square in range(area):
        if state[GROUP + square] == group:
            state[CLASSICAL + square] = state[MARK + square]
        elif not state[CLASSICAL + square]:
            left, last = left + 1, square
    state[RESULT] = _judge(state, lines)
    if left == 1 and state[RESULT] == PLAYING:
        state[CLASSICAL + last] = area
        state[RESULT] = _judge(state, lines)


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
def _estimate(work: Workspace, state: Array) -> int:
    """The mover's lead in the odds of making each line, or the result of a finished game."""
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
                value = -_estimate(work, work.states[ply + 1])
            else:
                for root in (first, second):
                    if work.roots[ply, root] > WIN:
                        play(work.states, ply, root << 6 | root, work.lines)
                        after = work.states[ply + 1]
                        work.roots[ply, root] = -_estimate(work, after)
                value = min(work.roots[ply, first], work.roots[ply, second])
            work.moves[ply, count] = value << 12 | move
            count += 1
    work.counters[NODES] += count
    return count


@kernel
def wins_now(work: Workspace, ply: int) -> bool:
    """Whether the mover can close a cycle that wins however it collapses."""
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
def _key(state: Array, area: int) -> int:
    """Equal for states with the same marks, wherever their groups are rooted."""
    key = 0
    for square in range(area):
        if state[CLASSICAL + square]:
            part = state[CLASSICAL + square] << 12 | square << 6 | square
        elif state[PARENT + square] != square:
            parent = state[PARENT + square]
            part = state[MARK + square] << 12 | min(square, parent) << 6 | max(square, parent)
        else:
            continue
        part *= 6364136223846793005
        key += (part ^ part >> 29) * 2685821657736338717
    return key ^ key >> 32 & 0xFFFFFFFF


@inlined
def _next_move(work: Workspace, ply: int, index: int, count: int) -> tuple[int, bool, int, int]:
    """The likeliest untried move, whether it closes a cycle, and its squares, worse root first."""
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


@kernel
def search(work: Workspace, ply: int, depth: int, width: int, alpha: int, beta: int) -> int:
    """The value of this ply's state, trying the `width` likeliest moves for `depth` moves.

    A win on the mover's turn is always seen. The value is void if the budget has run out.
    """
    state, counters = work.states[ply], work.counters
    counters[NODES] += 1
    if state[RESULT] != PLAYING:
        return _estimate(work, state)
    if wins_now(work, ply):
        return WIN
    if depth == 0:
        counters[GUESSES] += 1
        return _estimate(work, state)

    key = _key(state, work.lines.shape[1] ** 2)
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
        move, closes, first, second = _next_move(work, ply, index, count)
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
    """The value of a move in the first ply."""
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
    """How many of the first ply's moves are worth less than `value`."""
    worse = 0
    for index in range(count):
        move = work.moves[0, index] & 4095
        worse += _try_first(work, move, depth, count, value - 1, value) < value
    return worse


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


@inlined
def _has_time_for_a_line(state: Array, lines: Array, side: int, marks: int) -> bool:
    """Whether that many more marks could give a side one."""
    size = lines.shape[1]
    touched = 0
    for square in range(size * size):
        parent = state[PARENT + square]
        if not state[CLASSICAL + square] and parent != square and state[MARK + square] & 1 == side:
            touched |= 1 << square | 1 << parent
    for line in range(len(lines)):
        missing = 0
        for step in range(size):
            square = lines[line, step]
            if not state[CLASSICAL + square]:
                missing += not touched >> square & 1
            elif state[CLASSICAL + square] & 1 != side:
                missing += MOST_PLIES
        if missing <= marks:
            return True
    return False


@kernel
def forces_win(work: Workspace, ply: int, side: int, turns: int) -> bool:
    """Whether a side, 1 for X, can win in that many of its turns. Void if the budget runs out.

    In the table, `lower` turns are too few and `upper` are enough.
    """
    state, size = work.states[ply], work.lines.shape[1]
    if state[RESULT] != PLAYING:
        return bool(state[RESULT] == (X_WON if side else O_WON))
    attacks = bool(state[NEXT_NUMBER] & 1 == side)
    turns = min(turns, (size * size - state[NEXT_NUMBER] + 2 + attacks) // 2)
    has_last_square = size & 1 == side
    if turns == 0 or not _has_time_for_a_line(state, work.lines, side, turns + has_last_square):
        return False
    if wins_now(work, ply):
        return attacks
    if turns == attacks:
        return False

    key = _key(state, size * size)
    entry = work.table[key & len(work.table) - 1]
    if entry["key"] == key and not entry["lower"] < turns < entry["upper"]:
        return bool(turns >= entry["upper"])

    count, is_good = list_moves(work, ply), False
    for index in range(count):
        move, closes, first, second = _next_move(work, ply, index, count)
        for root in (first, second):
            play(work.states, ply, root << 6 | root if closes else move, work.lines)
            is_good = forces_win(work, ply + 1, side, turns - attacks) == attacks
            if not (closes and is_good):
                break
        if work.counters[NODES] > work.counters[BUDGET]:
            return False
        if is_good:
            break

    if entry["key"] != key:
        entry["key"], entry["lower"], entry["upper"] = key, 0, MOST_PLIES
    if is_good == attacks:
        entry["upper"] = turns
    else:
        entry["lower"] = turns
    return is_good == attacks
