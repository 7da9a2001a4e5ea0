"""Known and random games, for tests of every layer."""

import random
import sys

import pytest

from bot.rules import start

ULTIMATE_X_WINS = (
    "ultimate a3 a8 c5 h5 e5 d4 c1 i1 h3 e8 f5 i6 h9 d9 c7 h2 e6 f9 g9 b8 d5 b4 e1 f3 i9 g1 b3 d7"
    " b2"
)
ULTIMATE_DEAD_DRAW = (
    "ultimate d2 c6 h9 f9 g7 b1 f3 g8 a5 a6 b8 e6 e9 e8 d5 b6 f8 h5 f5 g5 i8 i5 d1 b3 d7 b2 e5 a9"
    " a7 e7 f1 g3 b7 e2 i7 h2 e3 f7 h3 d9 a8 i3 h8 i2 g1 g9 c7 i1"
)
ULTIMATE_BLUNDER = (
    "ultimate e5 d6 c8 h6 e9 e7 d2 a5 b4 f2 i6 g7 c1 i3 g9 c7 g1 b1 d3 a7 c2 h5 e6 f7 g2 c5 h4 f3"
    " i9 h7 d1 b3 f8 i5 i4 g3 b8 d5 b6 d7 c3 i7 h2 d4 i2"
)
QUANTUM_CYCLE = "quantum3 a1-b1 b1-b2 b2-c3 b3-c3 c2-c3 a1-b2"
QUANTUM_BOTH_LINES_CYCLE = "quantum3 a1-b2 c1-b2 a2-b2 b2-c2 b2-a3 b2-c3 a1-b2"
QUANTUM_LAST_SQUARE = "quantum3 c1-b3 b1-a2 b2-c2 a2-c2 a2-b3 c1-c3 a1-c3 a2-b2 a2"
QUANTUM_EARLY_DRAW = "quantum4 c3-c4 b3-c3 a1-d1 c2-d3 d3-c4 d1-b4 a2-c2 a2-d3 d3 d1-b2 a1-d1 a1"
GAME_NAMES = ["ultimate", *(f"quantum{size}" for size in range(3, 9))]


def random_game(name, seed):
    """Every position of one game of random moves, the finished one last."""
    chance = random.Random(seed)
    positions = [start(name)]
    while positions[-1].outcome is None:
        positions.append(positions[-1].play(chance.choice(positions[-1].legal_moves)))
    return positions


needs_open_spiel = pytest.mark.skipif(
    sys.version_info >= (3, 15), reason="OpenSpiel has no wheel for this Python"
)
