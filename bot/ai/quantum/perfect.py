"""Perfect play on 3×3: a shipped table for the first three marks, and a full search after them.

Among moves of equal value it sets a trap: it picks the one after which the largest share of the
opponent's replies would give something up.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import IO, NamedTuple

import numpy as np

from bot.ai.answers import SearchResult
from bot.ai.dice import Dice
from bot.ai.quantum import alpha_beta, search
from bot.ai.quantum.moves import NODES, WIN, Workspace, list_moves, wins_now
from bot.ai.quantum.style import SearchStyle
from bot.rules import Move, Quantum, Side
from bot.rules.symmetry import SYMMETRIES, turned_indices

TABLE_FILE = "table.npz"
TABLE_MARKS = 3
_DEPTH = 9
_EXHAUSTIVE = SearchStyle(depth=_DEPTH, width=36, nodes=search.UNLIMITED)
_TURNS = [turned_indices(3, symmetry) for symmetry in SYMMETRIES]


class Solution(NamedTuple):
    """Holds the result for the side to move, in a position that awaits no collapse."""

    value: int
    """It is -1, 0 or 1."""
    mistakes: int
    """This counts how many of its moves are worth less than that."""


class _Merit(NamedTuple):
    """It compares as a tuple, in which the better move is the greater."""

    value: int
    urgency: int
    """2 to win at once and 1 later this turn; -1 to lose on the next turn and -2 at once."""
    room: float
    """This is the chance that a random reply goes wrong."""


def think(position: Quantum, dice: Dice, *, set_traps: bool) -> SearchResult:
    in_table = position.next_number <= TABLE_MARKS
    if not (set_traps or in_table):
        return search.think(position, _EXHAUSTIVE, dice, None)
    solver = Solver(shipped_table())
    merits = solver.merits(position)
    best = max(merits.values())
    move = dice.pick([move for move, merit in merits.items() if merit == best])
    return SearchResult(move, best.value, True, len(merits) + int(solver.work.counters[NODES]))


class Solver:
    def __init__(self, table: Mapping[int, Solution]) -> None:
        self._table = table
        self.work: Workspace = search.workspace(Quantum.start(3), table_bits=18)

    def value(self, position: Quantum) -> int:
        if known := self._look_up(position):
            return known.value
        search.load(self.work, position)
        return alpha_beta.search(self.work, 0, _DEPTH, _EXHAUSTIVE.width, -WIN, WIN) // WIN

    def value_of(self, position: Quantum, move: Move) -> int:
        """Return what a move is worth to the side that makes it."""
        side, after = Side.of_move(position.next_number), position.play(move)
        if after.cycle:
            return min(self._value_for(side, after.play(square)) for square in after.legal_moves)
        is_same_turn = after.turn is side
        return self.value(after) if is_same_turn else self._value_for(side, after)

    def solve(self, position: Quantum) -> Solution:
        if known := self._look_up(position):
            return known
        value = self.value(position)
        count = list_moves(self.work, 0)
        mistakes = (
            alpha_beta.count_worse(self.work, count, _DEPTH, value * WIN) if value >= 0 else 0
        )
        return Solution(value, mistakes)

    def merits(self, position: Quantum) -> dict[Move, _Merit]:
        """Rate the moves, including at least those that keep the position's value."""
        side = Side.of_move(position.next_number)
        afters = {move: position.play(move) for move in position.legal_moves}
        if position.cycle:
            return {
                move: _Merit(_result(after, side), 2 * _result(after, side), 0)
                if after.outcome
                else max(self.merits(after).values())
                for move, after in afters.items()
            }
        # The opponent picks among these: the position itself, or its two collapses.
        options = {
            move: [after.play(square) for square in after.legal_moves] if after.cycle else [after]
            for move, after in afters.items()
        }
        values = {move: [self._value_for(side, p) for p in options[move]] for move in options}
        best = max(map(min, values.values()))
        return {
            move: self._merit(side, options[move], values[move])
            for move in options
            if min(values[move]) == best
        }

    def _merit(self, side: Side, options: list[Quantum], values: list[int]) -> _Merit:
        value = min(values)
        if value == 1:
            return _Merit(1, all(option.outcome for option in options), 0)
        urgency, room = 0, 0.0
        for option, its_value in zip(options, values, strict=True):
            if its_value > value:
                room += 1
            elif not option.outcome:
                room += self.solve(option).mistakes / len(option.legal_moves)
            if its_value == -1 and (option.outcome or self._wins_now(option)):
                urgency = -1
        return _Merit(value, urgency, room / len(options))

    def _value_for(self, side: Side, position: Quantum) -> int:
        """Return the position's value for the side that has just moved."""
        return _result(position, side) if position.outcome else -self.value(position)

    def _wins_now(self, position: Quantum) -> bool:
        search.load(self.work, position)
        return wins_now(self.work, 0)

    def _look_up(self, position: Quantum) -> Solution | None:
        return self._table.get(key(position)) if position.next_number <= TABLE_MARKS + 1 else None


def _result(finished: Quantum, side: Side) -> int:
    assert finished.outcome
    return {side: 1, None: 0, side.other: -1}[finished.outcome.winner]


def key(position: Quantum) -> int:
    """Return one key for a position and its seven images, with a base-100 digit for each mark."""
    marks = {number: (index, index) for index, number in enumerate(position.classical) if number}
    for number, (first, second) in position.quantum_marks:
        marks[number] = (3 * first.row + first.column, 3 * second.row + second.column)
    return min(
        sum(
            (1 + 9 * min(to[one], to[another]) + max(to[one], to[another])) * 100 ** (number - 1)
            for number, (one, another) in marks.items()
        )
        for to in _TURNS
    )


def write_table(table: Mapping[int, Solution], file: IO[bytes]) -> None:
    rows = np.array(sorted((key, *solution) for key, solution in table.items()), np.int32)
    np.savez_compressed(file, columns=rows.T.copy())


def read_table(file: IO[bytes]) -> dict[int, Solution]:
    with np.load(file) as arrays:
        return {key: Solution(*solution) for key, *solution in arrays["columns"].T.tolist()}


@cache
def shipped_table() -> dict[int, Solution]:
    with files(__package__).joinpath(TABLE_FILE).open("rb") as file:
        return read_table(file)
