"""Picks the pad and the rules for a game."""

from bot.chat.posts import quantum, ultimate
from bot.chat.posts.pad import Pad, Taps
from bot.rules import Position, Quantum, Square, Ultimate

RULES = {"ultimate": ultimate.RULES, "quantum": quantum.RULES}


def pad(position: Position, taps: Taps, selected: Square | None = None) -> Pad:
    if isinstance(position, Ultimate):
        return ultimate.pad(position, taps, selected)
    assert isinstance(position, Quantum)
    return quantum.pad(position, taps, selected)
