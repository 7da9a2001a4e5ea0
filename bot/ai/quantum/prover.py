"""Proves whether one side can force a win at Quantum."""

from bot.ai.answers import TooHardError
from bot.ai.jit import Array, inlined, kernel
from bot.ai.quantum import search
from bot.ai.quantum.moves import (
    BUDGET,
    MOST_PLIES,
    NODES,
    Workspace,
    list_moves,
    next_move,
    wins_now,
)
from bot.ai.quantum.state import (
    CLASSICAL,
    MARK,
    NEXT_NUMBER,
    O_WON,
    PARENT,
    PLAYING,
    RESULT,
    X_WON,
    key_of,
    play,
)
from bot.rules import Quantum, Side


class QuantumProver:
    def __init__(self, position: Quantum, side: Side, budget: int, table_bits: int = 15) -> None:
        self._side = side
        self._work = search.workspace(Quantum.start(position.size), table_bits)
        self._work.counters[BUDGET] = budget
        self._work.stakes[int(side is Side.X)] = 0  # The defence tries first what spoils most.

    def __call__(self, position: Quantum, turns: int) -> bool:
        if position.outcome:
            return position.outcome.winner is self._side
        if position.cycle:
            results = (self(position.play(square), turns) for square in position.legal_moves)
            return turns > 0 and any(results) if position.turn is self._side else all(results)
        work = self._work
        search.load(work, position)
        wins = _forces_win(work, 0, int(self._side is Side.X), turns)
        if work.counters[NODES] > work.counters[BUDGET]:
            raise TooHardError
        return wins


@inlined
def _has_time_for_a_line(state: Array, lines: Array, side: int, marks: int) -> bool:
    """Tell whether that many more marks could give a side one."""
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
def _forces_win(work: Workspace, ply: int, side: int, turns: int) -> bool:
    """Tell whether a side, 1 for X, can win in that many of its turns.

    Void if the budget runs out. In the table, `lower` turns are too few and `upper` are enough.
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

    key = key_of(state, size * size)
    entry = work.table[key & len(work.table) - 1]
    if entry["key"] == key and not entry["lower"] < turns < entry["upper"]:
        return bool(turns >= entry["upper"])

    count, is_good = list_moves(work, ply), False
    for index in range(count):
        move, closes, first, second = next_move(work, ply, index, count)
        for root in (first, second):
            play(work.states, ply, root << 6 | root if closes else move, work.lines)
            is_good = _forces_win(work, ply + 1, side, turns - attacks) == attacks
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
