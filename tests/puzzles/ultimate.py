"""A second solver of Ultimate, with rules of its own. It imports nothing from the bot.

`cells` has a row for each small board, and a tenth for who took them.
"""

import numpy as np
from numba import njit, types
from numba.typed import Dict

LINES = np.array(
    [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
)
EMPTY, X, O, NOBODY = range(4)
WHOLE = ANYWHERE = 9
KEYS = np.random.default_rng(1).integers(1 << 62, size=(11, 9, 4))


@njit(cache=True)
def _has_line(row, side):
    for line in LINES:
        if row[line[0]] == side and row[line[1]] == side and row[line[2]] == side:
            return True
    return False


@njit(cache=True)
def _place(cells, board, cell, side):
    """Returns where the reply must go."""
    cells[board, cell] = side
    if _has_line(cells[board], side):
        cells[WHOLE, board] = side
    elif cells[board].all():
        cells[WHOLE, board] = NOBODY
    return cell if cells[WHOLE, cell] == EMPTY else ANYWHERE


@njit(cache=True)
def _marks_for_a_line(row, side):
    fewest = 99
    for line in LINES:
        marks = 0
        for cell in line:
            marks += 1 if row[cell] == EMPTY else 0 if row[cell] == side else 99
        fewest = min(fewest, marks)
    return fewest


@njit(cache=True)
def _has_enough_turns(cells, side, turns):
    for line in LINES:
        marks = 0
        for board in line:
            owner = cells[WHOLE, board]
            marks += _marks_for_a_line(cells[board], side) if owner in (EMPTY, side) else 99
        if marks <= turns:
            return True
    return False


@njit("boolean(int8[:, ::1], int64, int64, int64, int64, DictType(int64, boolean))", cache=True)
def _wins(cells, sent_to, mover, solver, turns, known):
    if _has_line(cells[WHOLE], 3 - mover):
        return mover != solver
    if not _has_enough_turns(cells, solver, turns):
        return False
    key, empties = (sent_to * 3 + mover) << 8, 0
    for board in range(9):
        key ^= KEYS[WHOLE, board, cells[WHOLE, board]]
        for cell in range(9 * (cells[WHOLE, board] == EMPTY)):
            key ^= KEYS[board, cell, cells[board, cell]]
            empties += cells[board, cell] == EMPTY
    key ^= min(turns, empties)
    if key in known:
        return known[key]
    wanted = mover == solver
    answer = not wanted
    # Moves that take a board go first, as they end the game soonest.
    for move in range(2 * 81):
        takes, board, cell = move < 81, move % 81 // 9, move % 9
        if sent_to not in (board, ANYWHERE) or cells[WHOLE, board] or cells[board, cell]:
            continue
        next_board = _place(cells, board, cell, mover)
        if takes == (cells[WHOLE, board] == mover):
            answer = _wins(cells, next_board, 3 - mover, solver, turns - wanted, known)
        cells[board, cell] = cells[WHOLE, board] = EMPTY
        if answer == wanted:
            break
    known[key] = answer
    return answer


def _read(word):
    column, row = ord(word[0]) - ord("a"), int(word[1]) - 1
    return row // 3 * 3 + column // 3, row % 3 * 3 + column % 3


def winning_moves(record, turns):
    """The moves with which the side to move wins in at most that many turns."""
    cells, sent_to, side = np.zeros((10, 9), np.int8), ANYWHERE, X
    for word in record.split()[1:]:
        sent_to, side = _place(cells, *_read(word), side), 3 - side
    known, winning = Dict.empty(types.int64, types.boolean), []
    for word in (f"{column}{row}" for column in "abcdefghi" for row in range(1, 10)):
        (board, cell), after = _read(word), cells.copy()
        if sent_to in (board, ANYWHERE) and not (cells[WHOLE, board] or cells[board, cell]):
            next_board = _place(after, board, cell, side)
            if _wins(after, next_board, 3 - side, side, turns - 1, known):
                winning.append(word)
    return winning
