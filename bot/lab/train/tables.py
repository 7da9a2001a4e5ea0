"""Builds the shipped tables: Quantum 3×3's first moves, and the Dailies' openings."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from bot.ai.answers import TooHardError
from bot.ai.dice import Dice
from bot.ai.quantum.perfect import TABLE_MARKS, key
from bot.ai.quantum.prover import QuantumProver
from bot.ai.ultimate import master
from bot.ai.ultimate.weights import Net
from bot.rules import Position, Quantum, Side, Ultimate
from bot.rules.symmetry import SYMMETRIES, images

P = TypeVar("P", bound=Position)

OPENING_MOVES = 4
FAIR_VALUES = (0.05, 0.45)
"""X is at least level, with a margin for error, and is not handed the game."""
_GLANCE_SHARE = 20
"""Most candidates fail at one part in this many of the full effort."""
_MOST_CANDIDATES = 50_000
_PROVER_TABLE_BITS = 22


def early_quantum_positions() -> dict[int, Quantum]:
    """Return each position of the table, by its key."""
    layer = {0: Quantum.start(3)}
    found = dict(layer)
    for _ in range(TABLE_MARKS):
        afters = [
            position.play(move) for position in layer.values() for move in position.legal_moves
        ]
        layer = {
            key(settled): settled
            for after in afters
            for settled in (map(after.play, after.legal_moves) if after.cycle else [after])
        }
        found = layer | found
    return found


def fair_openings(net: Net, iterations: int) -> Iterator[Ultimate]:
    dice = Dice(0, "daily openings")
    for position in _distinct_openings(Ultimate.start(), dice):
        values = (
            master.think(position, dice, None, effort, net=net, hurry=False).value
            for effort in (iterations // _GLANCE_SHARE, iterations)
        )
        if all(FAIR_VALUES[0] <= value <= FAIR_VALUES[1] for value in values):
            yield position


def unlost_openings(budget: int) -> Iterator[Quantum]:
    """Four marks on 4×4, from which O is proved to have no forced win."""
    for position in _distinct_openings(Quantum.start(4), Dice(0, "quantum daily openings")):
        if len(position.quantum_marks) == OPENING_MOVES and not position.cycle:
            with suppress(TooHardError):
                prover = QuantumProver(position, Side.O, budget, _PROVER_TABLE_BITS)
                if not prover(position, position.size**2):
                    yield position


def _distinct_openings(empty: P, dice: Dice) -> Iterator[P]:
    """Yield openings whose eight images all differ, from each other's too, in where marks stand."""
    seen: set[object] = set()
    for _ in range(_MOST_CANDIDATES):
        position = empty
        for _ in range(OPENING_MOVES):
            position = position.play(dice.pick(position.legal_moves))
        own = images(position)
        if len(own) == len(SYMMETRIES) and seen.isdisjoint(own):
            seen |= own
            yield position
