"""Proves whether one side can force a win at Quantum."""

from bot.ai.answers import TooHardError
from bot.ai.quantum import kernels, search
from bot.ai.quantum.kernels import BUDGET, NODES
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
        wins = kernels.forces_win(work, 0, int(self._side is Side.X), turns)
        if work.counters[NODES] > work.counters[BUDGET]:
            raise TooHardError
        return wins
