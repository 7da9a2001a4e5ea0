"""Picks the player for a game and a level."""

from functools import cache

from bot.ai.dice import Dice
from bot.ai.levels import Choice, Level
from bot.ai.quantum import player as quantum
from bot.ai.ultimate import player as ultimate
from bot.rules import Position, Quantum, Ultimate


def choose(position: Position, level: Level, seed: int, *, ms: int | None = None) -> Choice:
    """The computer's move. Safe to call from several threads.

    The same seed gives the same move, unless `ms` replaces the usual effort of hard or master
    with a thinking time.
    """
    if position.outcome:
        raise ValueError("The game is over, so there is no move to choose.")
    dice = Dice(seed, position.record)
    if isinstance(position, Ultimate):
        return ultimate.choose(position, Level(level), dice, ms)
    assert isinstance(position, Quantum)
    return quantum.choose(position, Level(level), dice, ms)


def usual_ms(position: Position, level: Level) -> int:
    """Roughly what the level's usual effort costs."""
    if isinstance(position, Ultimate):
        return ultimate.USUAL_MS[level]
    return quantum.usual_ms(position.size, level)


def is_quick(position: Position, level: Level) -> bool:
    """Whether the choice takes about a millisecond at most. All others run outside the GIL."""
    return usual_ms(position, level) <= 1


@cache
def warm_up() -> None:
    """Compile or load every kernel, so that nobody's move waits for it."""
    for position in (Ultimate.start(), Quantum.start(4)):
        for level in Level:
            choose(position, level, 0, ms=1)
