"""Proves whether one side can force a win in an endgame of Ultimate.

A state is an array: that side's marks by board, then the other's, then the slots named below.
"""

from typing import Any

import numpy as np

from bot.ai.answers import TooHardError
from bot.ai.jit import Array, callee, inlined, kernel
from bot.ai.ultimate.boards import COMPLETING
from bot.rules import Side, Square, Ultimate
from bot.rules.ultimate import FULL, HAS_LINE, LINE_MASKS, LINES, MEMBERS, SQUARES

_NEEDS = 18
"""From here, each board has how many more marks the side needs to take it."""
_TAKEN, _CLOSED, _LIT, _STATE_SIZE = 27, 29, 30, 31
_NEVER = 99
_MOST_PLIES = 83
_ENTRY = np.dtype([("key", "i8"), ("too_few", "i4"), ("enough", "i4")])
_TABLE_SIZE = 1 << 16
# numba would compile the search again for each plain number passed to it.
_ZERO: Any = np.int64(0)
_ONE: Any = np.int64(1)

_HAS_LINE = np.array(HAS_LINE, np.uint8)
_COMPLETING = np.array(COMPLETING, np.int16)
_COUNT = np.array([len(members) for members in MEMBERS], np.int8)
_LINES = np.array(LINES, np.int8)
_LINE_MASKS = np.array(LINE_MASKS, np.int16)


class UltimateProver:
    def __init__(self, side: Side, budget: int) -> None:
        self._side = side
        self._states = np.zeros((_MOST_PLIES, _STATE_SIZE), np.int64)
        self._moves = np.empty((_MOST_PLIES, 81), np.int64)
        self._table = np.zeros(_TABLE_SIZE, _ENTRY)
        self._budget = np.array([budget], np.int64)

    def __call__(self, position: Ultimate, turns: int) -> bool:
        if position.outcome:
            return position.outcome.winner is self._side
        self._pose(position)
        mover = int(position.turn is not self._side)
        wins = _decide(self._states, self._moves, self._table, self._budget, mover, turns)
        if self._budget[0] < 0:
            raise TooHardError
        return wins

    def quickest_win(self, position: Ultimate, budget: int) -> Square | None:
        """Find it in a position that the side can win, but not at once.

        None if this new budget runs out first.
        """
        self._pose(position)
        self._budget[0] = budget
        move = _quickest_win(self._states, self._moves, self._table, self._budget)
        return None if move < 0 else SQUARES[move >> 4][move & 15]

    def _pose(self, position: Ultimate) -> None:
        state, sides = self._states[0], (self._side, self._side.other)
        state[:_NEEDS] = [position.cells(side, board) for side in sides for board in range(9)]
        state[_TAKEN:_CLOSED] = [position.taken[side is Side.O] for side in sides]
        state[_CLOSED], state[_LIT] = position.closed, sum(1 << b for b in position.lit_boards)


@kernel
def _decide(
    states: Array, moves: Array, table: Array, budget: Array, mover: int, turns: int
) -> bool:
    for board in range(9):
        _count_needs(states[0], board)
    return _forces_win(states, moves, table, budget, _ZERO, mover, turns)


@kernel
def _quickest_win(states: Array, moves: Array, table: Array, budget: Array) -> int:
    """Return the move as `board << 4 | cell`, or -1 if there is none."""
    for board in range(9):
        _count_needs(states[0], board)
    count = _list_moves(states[0], 0, moves[0])
    for further_turns in range(1, _MOST_PLIES // 2):
        for move in moves[0, :count]:
            _play(states, 0, 0, move >> 4 & 15, move & 15)
            if _forces_win(states, moves, table, budget, _ONE, _ONE, further_turns):
                return int(move & 255)
            if budget[0] < 0:
                return -1
    return -1


@inlined
def _count_needs(state: Array, board: int) -> None:
    own, other, fewest = state[board], state[9 + board], _NEVER
    if not _HAS_LINE[other]:
        for line in _LINE_MASKS:
            if not line & other:
                fewest = min(fewest, _COUNT[line & ~own])
    state[_NEEDS + board] = fewest


@inlined
def _empty(state: Array, board: int) -> int:
    return int(FULL & ~(state[board] | state[9 + board]))


@inlined
def _takers(state: Array, side: int, board: int) -> int:
    """Return the cells that would take an open board."""
    return int(_COMPLETING[state[9 * side + board]] & _empty(state, board))


@inlined
def _play(states: Array, ply: int, side: int, board: int, cell: int) -> None:
    state = states[ply + 1]
    for slot in range(_STATE_SIZE):
        state[slot] = states[ply, slot]
    state[9 * side + board] |= 1 << cell
    if _HAS_LINE[state[9 * side + board]]:
        state[_TAKEN + side] |= 1 << board
    if state[_TAKEN + side] >> board & 1 or not _empty(state, board):
        state[_CLOSED] |= 1 << board
    state[_LIT] = FULL & ~state[_CLOSED] if state[_CLOSED] >> cell & 1 else 1 << cell
    _count_needs(state, board)


@inlined
def _list_moves(state: Array, mover: int, moves: Array) -> int:
    """Write the moves, the likeliest first, and return how many there are.

    Each is `merit << 8 | board << 4 | cell`.
    """
    count = 0
    for board in range(9):
        for cell in range(9 * (state[_LIT] >> board & 1)):
            if _empty(state, board) >> cell & 1:
                merit = 3 * (_takers(state, mover, board) >> cell & 1)
                if not state[_CLOSED] >> cell & 1:
                    merit += 1 if _takers(state, 1 - mover, cell) else 4
                move, place = merit << 8 | board << 4 | cell, count
                while place and moves[place - 1] < move:
                    moves[place] = moves[place - 1]
                    place -= 1
                moves[place] = move
                count += 1
    return count


@callee
def _forces_win(
    states: Array, moves: Array, table: Array, budget: Array, ply: int, mover: int, turns: int
) -> bool:
    """Tell whether the side can force a win in that many of its turns.

    `mover` is 0 when it is to move. The answer is void if the budget runs out.
    """
    state, attacks = states[ply], mover == 0
    budget[0] -= 1
    key = (((state[_TAKEN] << 9 | state[_TAKEN + 1]) << 9 | state[_CLOSED]) << 9 | state[_LIT]) * 2
    key, empties, fewest, wins_now = key + mover, 0, _NEVER, False
    for board in range(9):
        if not state[_CLOSED] >> board & 1:
            key = (key ^ key >> 31) * 6364136223846793005 + (state[board] << 9 | state[9 + board])
            empties += _COUNT[_empty(state, board)]
            if (state[_LIT] & _COMPLETING[state[_TAKEN + mover]]) >> board & 1:
                wins_now |= _takers(state, mover, board) != 0
    for line in range(len(_LINES)):
        needs = 0
        for step in range(3):
            needs += state[_NEEDS + _LINES[line, step]]
        fewest = min(fewest, needs)
    turns = min(turns, (empties + attacks) // 2)
    if fewest > turns:
        return False
    if wins_now:
        return attacks

    entry = table[key * 2685821657736338717 >> 40 & len(table) - 1]
    if entry["key"] == key and not entry["too_few"] < turns < entry["enough"]:
        return bool(turns >= entry["enough"])
    wins = not attacks
    for index in range(_list_moves(state, mover, moves[ply])):
        _play(states, ply, mover, moves[ply, index] >> 4 & 15, moves[ply, index] & 15)
        wins = _forces_win(states, moves, table, budget, ply + 1, 1 - mover, turns - attacks)
        if budget[0] < 0:
            return False
        if wins == attacks:
            break
    if entry["key"] != key:
        entry["key"], entry["too_few"], entry["enough"] = key, 0, _NEVER
    if wins:
        entry["enough"] = turns
    else:
        entry["too_few"] = turns
    return wins
