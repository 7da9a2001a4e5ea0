"""Plays hard, by a tree search (UCT) over random playouts that also proves wins and losses.

Sharp is the same search, with fewer playouts.

A state is an array: the marks of side 0 (the mover at the root) by board, then side 1's, then the
slots named below. A move is `board << 4 | cell`. Dead draws are played out, which changes no value.
"""

import math
from typing import Any

import numpy as np

from bot.ai.answers import Choice
from bot.ai.dice import Dice
from bot.ai.effort import spend
from bot.ai.jit import Array, inlined, kernel
from bot.ai.ultimate.boards import COMPLETING, mover_first, winning_move
from bot.rules import Ultimate
from bot.rules.ultimate import FULL, HAS_LINE, MEMBERS, SQUARES

ITERATIONS = 20_000
_MOST_NODES = 1_000_000
_EXPLORATION = 1.0
_VISITS_BEFORE_EXPANSION = 2

_TAKEN, _CLOSED, _LIT, _STATE_SIZE = 18, 20, 21, 22
_USED, _RANDOM = 0, 1
_NODE = np.dtype(
    [
        ("total", "f4"),  # of results from -1 to 1, for the side that moved into the node
        ("visits", "i4"),
        ("first", "i4"),  # child; the others follow it
        ("children", "u1"),
        ("move", "u1"),
        ("proof", "i1"),  # 1 or -1 once that side is proven to win or to lose
    ],
    align=True,
)

_HAS_LINE = np.array(HAS_LINE, np.uint8)
_COMPLETING = np.array(COMPLETING, np.int16)
_COUNT = np.array([len(members) for members in MEMBERS], np.uint8)
_NTH = np.array([(*members, *[0] * (16 - len(members))) for members in MEMBERS], np.uint8)


def choose(position: Ultimate, dice: Dice, ms: int | None, iterations: int = ITERATIONS) -> Choice:
    mine, theirs, my_boards, their_boards = mover_first(position)
    lit = sum(1 << board for board in position.lit_boards)
    root = np.array([*mine, *theirs, my_boards, their_boards, position.closed, lit], np.uint32)
    nodes = np.empty(_MOST_NODES, _NODE)
    nodes[0] = (0, _VISITS_BEFORE_EXPANSION, 0, 0, 0, 0)
    counters = np.array([1, dice.kernel_seed()], np.int64)
    state, path = np.empty_like(root), np.empty(83, np.int64)
    spend(lambda count: _grow(nodes, root, state, path, counters, count), iterations, ms)

    children = nodes[1 : 1 + nodes[0]["children"]]
    ranked = sorted(children, key=lambda child: (child["proof"], child["visits"]), reverse=True)
    moves = [SQUARES[child["move"] >> 4][child["move"] & 15] for child in ranked]
    # A short search may not have looked at the replies to the move that it likes best.
    move = next((move for move in moves if not winning_move(position.play(move))), moves[0])
    return Choice(move, int(nodes[0]["visits"]) - _VISITS_BEFORE_EXPANSION)


@inlined
def _roll(random: int) -> int:
    """Step Knuth's 64-bit linear congruential generator."""
    return random * 6364136223846793005 + 1442695040888963407


@inlined
def _below(random: int, limit: int) -> int:
    return (random >> 40 & 0xFFFFFF) * limit >> 24


@inlined
def _empty(state: Array, board: int) -> Any:
    return FULL & ~(state[board & 15] | state[9 + (board & 15)])


@inlined
def _play(state: Array, side: int, board: int, cell: int) -> None:
    marks = state[9 * side + board] | 1 << cell
    state[9 * side + board] = marks
    if _HAS_LINE[marks & FULL]:
        state[_TAKEN + side] |= 1 << board
        state[_CLOSED] |= 1 << board
    elif not _empty(state, board):
        state[_CLOSED] |= 1 << board
    state[_LIT] = FULL & ~state[_CLOSED] if state[_CLOSED] >> cell & 1 else 1 << cell


@inlined
def _winning_move(state: Array, side: int) -> int:
    """Return a move that wins the game at once, or -1."""
    boards = _COMPLETING[state[_TAKEN + side] & FULL] & state[_LIT] & FULL
    while boards:
        board = _NTH[boards & FULL, 0] & 15
        cells = _COMPLETING[state[9 * side + board] & FULL] & _empty(state, board)
        if cells:
            return board << 4 | _NTH[cells, 0]  # type: ignore[no-any-return]
        boards &= boards - 1
    return -1


@inlined
def _play_out(state: Array, side: int, random: int) -> tuple[int, int]:
    """Play at random, but take a game win. Gives the result for side 0, and the generator."""
    board = -1
    while state[_LIT]:
        if _winning_move(state, side) >= 0:
            return 1 - 2 * side, random
        if board < 0 or state[_CLOSED] >> board & 1:
            random = _roll(random)
            lit = state[_LIT] & FULL
            board = _NTH[lit, _below(random, _COUNT[lit]) & 15] & 15
        random = _roll(random)
        empty = _empty(state, board)
        cell = _NTH[empty, _below(random, _COUNT[empty]) & 15] & 15
        _play(state, side, board & 15, cell)
        board = cell
        side = side ^ 1
    return 0, random


@inlined
def _expand(nodes: Array, parent: int, state: Array, side: int, first: int) -> int:
    """Give a node its children, and return the next free index. A winning move is an only child."""
    winner = _winning_move(state, side)
    last = first
    for nth_board in range(_COUNT[state[_LIT]]):
        board = _NTH[state[_LIT], nth_board] & 15
        empty = _empty(state, board)
        for nth_cell in range(_COUNT[empty]):
            move = board << 4 | _NTH[empty, nth_cell]
            if winner < 0 or move == winner:
                child = nodes[last]
                child["total"] = child["visits"] = child["children"] = 0
                child["move"] = move
                child["proof"] = move == winner
                last += 1
    nodes[parent]["first"] = first
    nodes[parent]["children"] = last - first
    return last


@inlined
def _select(nodes: Array, parent: int) -> int:
    """Return the child to visit; or -1, having marked the parent as proven."""
    node = nodes[parent]
    reach = np.float32(_EXPLORATION * math.sqrt(math.log(np.float32(node["visits"]))))
    best, best_bound = -1, np.float32(-2)
    for index in range(node["first"], node["first"] + node["children"]):
        child = nodes[np.uint32(index)]
        if child["proof"] > 0:
            node["proof"] = -1
            return -1
        if child["proof"] == 0:
            if child["visits"] == 0:
                return index
            visits = np.float32(child["visits"])
            bound = (child["total"] + reach * np.sqrt(visits)) / visits
            if bound > best_bound:
                best, best_bound = index, bound
    if best < 0:
        node["proof"] = 1
    return best


@kernel
def _grow(
    nodes: Array, root: Array, state: Array, path: Array, counters: Array, count: int
) -> bool:
    """Run `count` iterations, and say whether the choice is still open."""
    used, random = counters[_USED], counters[_RANDOM]
    for _ in range(count):
        for slot in range(_STATE_SIZE):
            state[slot] = root[slot]
        index = depth = 0
        path[0] = 0
        while state[_LIT]:
            if not nodes[index]["children"]:
                if nodes[index]["visits"] < _VISITS_BEFORE_EXPANSION or used + 81 > len(nodes):
                    break
                used = _expand(nodes, index, state, depth & 1, used)
            child = _select(nodes, index)
            if child < 0:
                break
            index = child
            _play(state, depth & 1, nodes[index]["move"] >> 4, nodes[index]["move"] & 15)
            depth += 1
            path[depth] = index

        result = np.int64(nodes[index]["proof"])
        if not result:
            for_side_0, random = _play_out(state, depth & 1, random)
            result = np.int64(for_side_0 if depth & 1 else -for_side_0)
        for step in range(depth, -1, -1):
            nodes[path[step]]["visits"] += 1
            nodes[path[step]]["total"] += result
            result = -result
        if nodes[0]["proof"] or nodes[0]["children"] == 1:
            return False
    counters[_USED], counters[_RANDOM] = used, random
    return True
