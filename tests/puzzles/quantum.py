"""A second solver of Quantum, with rules of its own. It imports nothing from the bot.

A state has a row for each mark, from number 1: its two squares, which are equal once classical.
"""

from itertools import combinations

import numpy as np
from numba import njit, types
from numba.typed import Dict

PLAYING, DRAWN = 2, 3
"""A win is its side: 1 for X, whose numbers are odd, and 0 for O."""
KEYS = np.random.default_rng(1).integers(1 << 62, size=(17, 16, 16))


@njit(cache=True)
def _collapsed(marks, count, square):
    marks = marks.copy()
    marks[count] = square
    filled, before = 1 << square, 0
    while filled != before:
        before = filled
        for number in range(1, count):
            one, another = marks[number, 0], marks[number, 1]
            if one != another and (filled >> one | filled >> another) & 1:
                marks[number] = another if filled >> one & 1 else one
                filled |= 1 << marks[number, 0]
    return marks


@njit(cache=True)
def _result(marks, count, lines, solver):
    """Just after a collapse. It is as good as drawn once the solver can have no line."""
    numbers = np.zeros(len(marks) - 1, np.int64)
    for number in range(1, count + 1):
        if marks[number, 0] == marks[number, 1]:
            numbers[marks[number, 0]] = number
    if np.count_nonzero(numbers) == len(numbers) - 1:
        numbers[numbers.argmin()] = len(numbers)  # The highest, so it beats no earlier line.
    earliest, result = 99, DRAWN
    for line in lines:
        highest = own = others = 0
        for square in line:
            highest = max(highest, numbers[square])
            own += numbers[square] > 0 and numbers[square] % 2 == solver
            others += numbers[square] > 0 and numbers[square] % 2 != solver
        if max(own, others) == len(line) and highest < earliest:
            earliest, result = highest, highest % 2
        elif not others and result == DRAWN:
            result = PLAYING
    return result


@njit(cache=True)
def _reach(marks, count, square):
    reached, before = 1 << square, 0
    while reached != before:
        before = reached
        for number in range(1, count + 1):
            if (reached >> marks[number, 0] | reached >> marks[number, 1]) & 1:
                reached |= 1 << marks[number, 0] | 1 << marks[number, 1]
    return reached


@njit(
    "boolean(int64[:, ::1], int64, int64[:, ::1], int64, int64, DictType(int64, boolean))",
    cache=True,
)
def _wins(marks, count, lines, solver, turns, known):
    """With a mark to be placed next."""
    if turns == 0:
        return False
    squares = len(marks) - 1
    key, classical = min(turns, squares - count), 0
    for number in range(1, count + 1):
        key ^= KEYS[number, marks[number, 0], marks[number, 1]]
        classical |= (marks[number, 0] == marks[number, 1]) << marks[number, 0]
    if key in known:
        return known[key]
    wanted = (count + 1) % 2 == solver
    answer, left = not wanted, turns - wanted
    # Closing moves go first, as they end the game soonest.
    for attempt in range(2 * squares):
        closing, one = attempt < squares, attempt % squares
        if answer == wanted or classical >> one & 1:
            continue
        group = _reach(marks, count, one)
        for another in range(one + 1, squares):
            if classical >> another & 1 or group >> another & 1 != closing:
                continue
            marks[count + 1, 0], marks[count + 1, 1] = one, another
            if not closing:
                answer = _wins(marks, count + 1, lines, solver, left, known)
            for choice in range(2 * closing):
                after = _collapsed(marks, count + 1, another if choice else one)
                result = _result(after, count + 1, lines, solver)
                answer = result == solver
                if result == PLAYING:
                    answer = _wins(after, count + 1, lines, solver, left, known)
                if answer != wanted:
                    break
            if answer == wanted:
                break
    known[key] = answer
    return answer


def winning_moves(record, turns):
    """The moves with which the side to move wins in at most that many turns.

    A collapse and the mark after it are one turn.
    """
    game, *words = record.split()
    size = int(game[-1])
    names = [f"{column}{row + 1}" for row in range(size) for column in "abcd"[:size]]
    grid = np.arange(size * size).reshape(size, size)
    lines = np.array([*grid, *grid.T, grid.diagonal(), grid[::-1].diagonal()])
    marks, count, closed = np.zeros((size * size + 1, 2), np.int64), 0, False
    for word in words:
        squares = [names.index(name) for name in word.split("-")]
        if closed:
            marks, closed = _collapsed(marks, count, *squares), False
        else:
            closed = bool(_reach(marks, count, squares[0]) >> squares[1] & 1)
            count += 1
            marks[count] = squares
    solver, known = (count + 1) % 2, Dict.empty(types.int64, types.boolean)

    def wins_by_collapse(count, square, turns):
        after = _collapsed(marks, count, square)
        if (result := _result(after, count, lines, solver)) == PLAYING:
            return _wins(after, count, lines, solver, turns, known)
        return result == solver

    def wins_by_mark(pair):
        marks[count + 1] = pair
        if _reach(marks, count, pair[0]) >> pair[1] & 1:
            return all(wins_by_collapse(count + 1, square, turns - 1) for square in pair)
        return _wins(marks, count + 1, lines, solver, turns - 1, known)

    if closed:
        return [names[each] for each in marks[count] if wins_by_collapse(count, each, turns)]
    classical = {one for one, another in marks[1 : count + 1] if one == another}
    pairs = combinations(sorted(set(range(size * size)) - classical), 2)
    return ["-".join(names[square] for square in pair) for pair in pairs if wins_by_mark(pair)]
