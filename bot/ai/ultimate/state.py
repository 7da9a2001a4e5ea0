"""Stores a position as master's search holds it.

A state is an array: side 0's marks by board, then side 1's, then the slots named below. A move is
`board << 4 | cell`.
"""

from typing import Any

import numpy as np

from bot.ai.jit import Array, inlined, kernel
from bot.ai.ultimate.boards import COMPLETING
from bot.ai.ultimate.looks import ESSENCES, TERNARY
from bot.ai.ultimate.net import FREE
from bot.rules import Square
from bot.rules.ultimate import FULL, HAS_LINE, MEMBERS, SQUARES

TAKEN, CLOSED, LIT, SIDE, STATE_SIZE = 18, 20, 21, 22, 23
"""These index each side's boards, the closed ones, the lit one or `FREE`, and the side to move."""

_HAS_LINE = np.array(HAS_LINE, np.uint8)
_COMPLETING = np.array(COMPLETING, np.uint16)
_LOWEST = np.array([members[0] if members else 0 for members in MEMBERS], np.uint8)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def square_of(move: int) -> Square:
    return SQUARES[move >> 4][move & 15]


@inlined
def play(state: Array, move: int) -> None:
    side, board, cell = state[SIDE] & 1, move >> 4 & 15, move & 15
    marks = (state[9 * side + board] | 1 << cell) & FULL
    state[9 * side + board] = marks
    state[TAKEN + side] |= _HAS_LINE[marks] << board
    state[CLOSED] |= (_HAS_LINE[marks] | (state[board] | state[9 + board] == FULL)) << board
    state[LIT] = FREE if state[CLOSED] >> cell & 1 else cell
    state[SIDE] = side ^ 1


@kernel
def replay(state: Array, move: int) -> None:
    """`play`, for Python to call."""
    play(state, move)


@inlined
def show(state: Array, codes: Array) -> None:
    """Write each board's code."""
    me = 9 * (state[SIDE] & 1)
    for board in range(9):
        mine, theirs = state[me + board] & FULL, state[9 - me + board] & FULL
        codes[board] = TERNARY[mine] + 2 * TERNARY[theirs]


@inlined
def key_of(codes: Array, lit: int) -> Any:
    """Return a hash that positions share when they differ only in marks that no longer matter."""
    key = np.uint64(lit) * _MIXER
    for board in range(9):
        key = (key << np.uint64(32) | key >> np.uint64(32)) ^ np.uint64(ESSENCES[codes[board]])
        key *= _MIXER
    return key


@inlined
def list_moves(state: Array, moves: Array) -> int:
    """Write each move that allows no immediate win, and count them.

    With its `move` go the `least` and the `most` that it can bring, going by who has a line left.
    """
    side = state[SIDE] & 1
    me, them = 9 * side, 9 - 9 * side
    my_boards, their_boards = state[TAKEN + side] & FULL, state[TAKEN + 1 - side] & FULL
    closed = state[CLOSED] & FULL

    # The boards that each side has or could get, and those where they could win the game at once.
    my_hopes, their_hopes, fatal = my_boards, their_boards, 0
    for board in range(9):
        mine, theirs = state[me + board] & FULL, state[them + board] & FULL
        my_hopes |= _HAS_LINE[FULL & ~theirs] << board & ~closed
        their_hopes |= _HAS_LINE[FULL & ~mine] << board & ~closed
        fatal |= (_COMPLETING[theirs] & ~mine != 0) << board
    fatal &= _COMPLETING[their_boards] & ~closed

    count = 0
    boards = FULL & ~closed if state[LIT] == FREE else 1 << (state[LIT] & 15)
    while boards:
        board = _LOWEST[boards & FULL] & 15
        boards &= boards - 1
        mine, theirs = state[me + board] & FULL, state[them + board] & FULL
        cells = FULL & ~(mine | theirs)
        while cells:
            cell = _LOWEST[cells & FULL] & 15
            cells &= cells - 1
            after = (mine | 1 << cell) & FULL
            takes = _HAS_LINE[after] & 1
            free = (closed | (takes | (after | theirs == FULL)) << board) >> cell & 1
            defused = takes | (_COMPLETING[theirs] & ~after == 0)
            if fatal & ~(defused << board) & (FULL if free else 1 << cell):
                continue
            dashed = takes | (_HAS_LINE[FULL & ~after] == 0)
            move = moves[np.uint32(count)]
            count += 1
            move["move"] = board << 4 | cell
            move["least"] = -np.int8(_HAS_LINE[their_hopes & ~(dashed << board) & FULL])
            move["most"] = _HAS_LINE[my_hopes & FULL]
    return count
