"""A second solver of Quantum 3×3, which shares nothing with the one in `bot.ai`.

It keeps a plain list of marks, tries every pair of squares, and collapses by pushing marks one at
a time. A state is one integer: 7 bits for each mark, `9 * one + another`, equal once classical.
Run this module to check master on far more positions than the tests do; it takes ten minutes.
"""

import numpy as np
from numba import njit, types
from numba.typed import Dict

from bot.ai import Level, choose
from bot.ai.quantum.perfect import TABLE_MARKS
from bot.lab.train.tables import early_quantum_positions
from tests.games import random_game

LINES = np.array(
    [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
)
UNDECIDED = 2


@njit(cache=True)
def _mark(state, index):
    return divmod(state >> 7 * index & 127, 9)


@njit(cache=True)
def _settle(state, index, square):
    return state & ~(127 << 7 * index) | 10 * square << 7 * index


@njit(cache=True)
def _collapse(state, count, square):
    state = _settle(state, count - 1, square)
    filled, before = 1 << square, 0
    while filled != before:
        before = filled
        for index in range(count):
            one, another = _mark(state, index)
            if one != another and (filled >> one | filled >> another) & 1:
                pushed_to = another if filled >> one & 1 else one
                state = _settle(state, index, pushed_to)
                filled |= 1 << pushed_to
    return state


@njit(cache=True)
def _result(state, count):
    """For X. `numbers` holds 4 bits for each square."""
    numbers = settled = 0
    for index in range(count):
        one, another = _mark(state, index)
        if one == another:
            numbers |= index + 1 << 4 * one
            settled += 1
    if settled == 8:
        # X₉ comes last, so it can never beat a line that was already there.
        for square in range(9):
            if not numbers >> 4 * square & 15:
                numbers |= 9 << 4 * square
    earliest, result = 10, 0 if settled >= 8 else UNDECIDED
    for line in LINES:
        a, b, c = (
            numbers >> 4 * line[0] & 15,
            numbers >> 4 * line[1] & 15,
            numbers >> 4 * line[2] & 15,
        )
        if min(a, b, c) and a % 2 == b % 2 == c % 2 and max(a, b, c) < earliest:
            earliest, result = max(a, b, c), 1 if a % 2 else -1
    return result


@njit(cache=True)
def _reach(state, count, square):
    reached, before = 1 << square, 0
    while reached != before:
        before = reached
        for index in range(count):
            one, another = _mark(state, index)
            if (reached >> one | reached >> another) & 1:
                reached |= 1 << one | 1 << another
    return reached


@njit("boolean(int64, int64, int64, DictType(int64, boolean))", cache=True)
def _x_gets(state, count, goal, known):
    """Whether X can force a result of at least `goal`."""
    result = _result(state, count)
    if result != UNDECIDED:
        return result >= goal
    key = (state << 4 | count) << 1 | goal
    if count <= 5 and key in known:
        return known[key]
    classical = 0
    for index in range(count):
        one, another = _mark(state, index)
        classical |= (one == another) << one
    wanted = count % 2 == 0
    answer = not wanted
    # Closing moves go first, as they end the game soonest.
    for attempt in range(2 * 9):
        closing, one = attempt < 9, attempt % 9
        if answer == wanted or classical >> one & 1:
            continue
        group = _reach(state, count, one)
        for another in range(one + 1, 9):
            if classical >> another & 1 or group >> another & 1 != closing:
                continue
            after = state | 9 * one + another << 7 * count
            if closing:
                gets = _x_gets(_collapse(after, count + 1, one), count + 1, goal, known)
                if gets == wanted:
                    gets = _x_gets(_collapse(after, count + 1, another), count + 1, goal, known)
            else:
                gets = _x_gets(after, count + 1, goal, known)
            if gets == wanted:
                answer = wanted
                break
    if count <= 5:
        known[key] = answer
    return answer


_KNOWN = Dict.empty(types.int64, types.boolean)


def value(position):
    """-1, 0 or 1, for X."""
    if position.outcome:
        return {"X": 1, None: 0, "O": -1}[position.outcome.winner]
    if position.cycle:
        best = max if position.turn == "X" else min
        return best(value(position.play(square)) for square in position.legal_moves)
    state = sum(10 * square << 7 * (n - 1) for square, n in enumerate(position.classical) if n)
    for number, pair in position.quantum_marks:
        one, another = (3 * square.row + square.column for square in pair)
        state |= 9 * one + another << 7 * (number - 1)
    count = position.next_number - 1
    return -1 if not _x_gets(state, count, 0, _KNOWN) else int(_x_gets(state, count, 1, _KNOWN))


def check_master(positions):
    for seed, position in enumerate(positions):
        after = position.play(choose(position, Level.MASTER, seed).move)
        assert value(after) == value(position), after.record


def later_positions(games):
    """From random games: each distinct position that the shipped table does not hold."""
    found = (position for seed in range(games) for position in random_game("quantum3", seed)[:-1])
    return list({p.record: p for p in found if p.cycle or p.next_number > TABLE_MARKS + 1}.values())


if __name__ == "__main__":
    for kind, positions in (
        ("early", early_quantum_positions().values()),
        ("later", later_positions(10_000)),
    ):
        check_master(positions)
        print(f"Master kept the value of all {len(positions):,} {kind} positions.", flush=True)
