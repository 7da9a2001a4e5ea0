"""Builds the shipped tables: Quantum 3×3's first moves, and the Daily's openings."""

from collections.abc import Iterator

from bot.ai.dice import Dice
from bot.ai.quantum.perfect import TABLE_MARKS, key
from bot.ai.symmetry import SYMMETRIES, turned
from bot.ai.ultimate import master
from bot.ai.ultimate.net import Net
from bot.rules import Quantum, Ultimate

OPENING_MOVES = 4
FAIR_VALUES = (0.05, 0.45)
"""X is at least level, with a margin for error, and is not handed the game."""
_GLANCE_SHARE = 20
"""Most candidates fail at one part in this many of the full effort."""
_MOST_CANDIDATES = 50_000


def early_quantum_positions() -> dict[int, Quantum]:
    """By key, each position of the table."""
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
    """Openings whose eight images all differ, from each other's too, in where the marks stand."""
    seen: set[frozenset[object]] = set()
    dice = Dice(0, "daily openings")
    for _ in range(_MOST_CANDIDATES):
        position = Ultimate.start()
        for _ in range(OPENING_MOVES):
            position = position.play(dice.pick(position.legal_moves))
        images: set[frozenset[object]] = {
            frozenset((ply % 2, turned(s, 9, symmetry)) for ply, s in enumerate(position.moves))
            for symmetry in SYMMETRIES
        }
        if len(images) < len(SYMMETRIES) or images & seen:
            continue
        seen |= images
        values = (
            master.think(position, dice, None, effort, net=net, hurry=False).value
            for effort in (iterations // _GLANCE_SHARE, iterations)
        )
        if all(FAIR_VALUES[0] <= value <= FAIR_VALUES[1] for value in values):
            yield position
