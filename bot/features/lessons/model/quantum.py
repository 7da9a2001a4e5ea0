"""Holds the steps of Quantum's lesson."""

from enum import auto

from bot.features.lessons.model.step import Mistake, Step
from bot.rules import Quantum


class QuantumMistake(Mistake):
    SHARES_NO_SQUARE = auto()
    SHARES_BOTH_SQUARES = auto()
    CLOSES_NO_CYCLE = auto()
    LOSES = auto()


def _is_always_right(after: Quantum) -> None:
    return None


def _is_not_entangled(after: Quantum) -> Mistake | None:
    *_, earlier, latest = after.quantum_marks
    shared = set(earlier.pair) & set(latest.pair)
    if len(shared) == 1:
        return None
    return QuantumMistake.SHARES_BOTH_SQUARES if shared else QuantumMistake.SHARES_NO_SQUARE


def _closes_no_cycle(after: Quantum) -> Mistake | None:
    return None if after.cycle else QuantumMistake.CLOSES_NO_CYCLE


def _loses(after: Quantum) -> Mistake | None:
    has_lost = after.outcome and after.outcome.winner is after.movers[-1].other
    return QuantumMistake.LOSES if has_lost else None


STEPS: tuple[Step[Quantum], ...] = (
    Step("superposition", "quantum3", _is_always_right),
    Step("entanglement", "quantum3 a1-a2 b2-c3", _is_not_entangled),
    Step("cycle", "quantum3 a1-b1 b1-b2", _closes_no_cycle),
    Step("collapse", "quantum3 a1-b1 b1-b2 b2-c3 b3-c3 c2-c3 a1-b2", _loses),
    Step("both-lines", "quantum3 a1-b2 c1-b2 a2-b2 b2-c2 b2-a3 b2-c3 a1-b2", _loses),
)
