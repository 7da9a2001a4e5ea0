"""Picks the player for a game and a level."""

from functools import cache

from bot.ai.dice import Dice
from bot.ai.levels import Appraisal, Choice, Level
from bot.ai.quantum import player as quantum
from bot.ai.ultimate import player as ultimate
from bot.rules import Position, Quantum, Side, Ultimate, read_record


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


def appraise(position: Position, *, ms: int) -> Appraisal:
    """Who stands better, by master's judgement. Quantum 3×3 is exact, however short `ms` is."""
    if position.outcome:
        value = {Side.X: 1.0, None: 0.0, Side.O: -1.0}[position.outcome.winner]
        return Appraisal(value, None, exact=True)
    dice = Dice(0, position.record)
    if isinstance(position, Ultimate):
        finding = ultimate.examine(position, dice, ms)
    else:
        assert isinstance(position, Quantum)
        finding = quantum.examine(position, dice, ms)
    # Added to 0.0, so that a draw is never -0.0.
    value = 0.0 + (finding.value if position.turn is Side.X else -finding.value)
    return Appraisal(value, finding.move, finding.exact)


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
    for position in (read_record("ultimate e5"), Quantum.start(4)):
        for level in Level:
            choose(position, level, 0, ms=1)
    # The 3×3 solver has kernels of its own: one for a level game, and one for a lost game.
    choose(read_record("quantum3 a1-b1 b1-c1 a2-b2 b2-c2 a3-b3"), Level.MASTER, 0)
    choose(read_record("quantum3 a1-c3"), Level.MASTER, 0)
