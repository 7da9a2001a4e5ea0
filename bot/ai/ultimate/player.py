"""Chooses the move of each of Ultimate's levels.

The searches are imported on first use, because they import numba.
"""

from collections.abc import Callable, Sequence

from bot.ai.answers import Choice, SearchResult
from bot.ai.dice import Dice
from bot.ai.ultimate import casual, easy, medium
from bot.rules import Move, Side, Square, Ultimate
from bot.rules.levels import Level

DAILY_VERSIONS = medium.VERSIONS
_PLAIN_PYTHON = {Level.EASY: easy.choose, Level.CASUAL: casual.choose, Level.MEDIUM: medium.choose}
# These searches are hard's and master's cut short. They ignore a thinking time, because even a
# millisecond could make them a different level.
_SHARP_PLAYOUTS = 450
_EXPERT_ITERATIONS = 30
_USUAL_MS = {
    Level.EASY: 1,
    Level.CASUAL: 1,
    Level.MEDIUM: 1,
    Level.SHARP: 2,
    Level.STRONG: 2,
    Level.HARD: 20,
    Level.EXPERT: 2,
    Level.MASTER: 900,
}


def choose(position: Ultimate, level: Level, dice: Dice, ms: int | None) -> Choice:
    if level in _PLAIN_PYTHON:
        return _PLAIN_PYTHON[level](position, dice)
    from bot.ai.ultimate import hard, master, strong

    if level is Level.SHARP:
        return hard.choose(position, dice, None, _SHARP_PLAYOUTS)
    if level is Level.STRONG:
        return strong.choose(position, dice)
    if level is Level.HARD:
        return hard.choose(position, dice, ms)
    if level is Level.MASTER:
        result = master.think(position, dice, ms, ambition=master.AMBITION)
    else:
        result = master.think(position, dice, None, _EXPERT_ITERATIONS)
    return Choice(result.move, result.nodes)


def examine(position: Ultimate, dice: Dice, ms: float) -> SearchResult:
    from bot.ai.ultimate import master

    return master.think(position, dice, ms, hurry=False)


def survey(position: Ultimate, moves: Sequence[Move], ms: float) -> None:
    """Master's search would give nearly all of its time to the best of them."""


def prover(position: Ultimate, side: Side, budget: int) -> Callable[[Ultimate, int], bool]:
    from bot.ai.ultimate.prover import UltimateProver

    return UltimateProver(side, budget)


def usual_ms(position: Ultimate, level: Level) -> int:
    return _USUAL_MS[level]


def warm_up() -> None:
    from bot.ai.ultimate.prover import UltimateProver

    position = Ultimate.start().play(Square.parse("e5"))
    for level in Level:
        choose(position, level, Dice(0, ""), ms=1)
    prover = UltimateProver(Side.O, 1)
    prover(position, 0)
    prover.quickest_win(position, 1)
