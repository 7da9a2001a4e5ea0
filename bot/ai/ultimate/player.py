"""Ultimate's levels. The searches are imported on first use, because they import numba."""

from bot.ai.answers import Choice, SearchResult
from bot.ai.dice import Dice
from bot.ai.ultimate import easy, medium
from bot.model.levels import Level
from bot.rules import Square, Ultimate

DAILY_VERSIONS = medium.VERSIONS
_USUAL_MS = {
    Level.EASY: 1,
    Level.CASUAL: 1,
    Level.MEDIUM: 1,
    Level.SHARP: 2,
    Level.STRONG: 4,
    Level.HARD: 20,
    Level.EXPERT: 20,
    Level.MASTER: 900,
}
_PLAYOUTS = {Level.SHARP: 600, Level.STRONG: 3000}
_EXPERT_ITERATIONS = 3000


def choose(position: Ultimate, level: Level, dice: Dice, ms: int | None) -> Choice:
    if level is Level.EASY:
        return easy.choose(position, dice)
    if level is Level.CASUAL:
        return (easy if dice.chance(40) else medium).choose(position, dice)
    if level is Level.MEDIUM:
        return medium.choose(position, dice)
    if level in _PLAYOUTS:
        from bot.ai.ultimate import hard

        return hard.choose(position, dice, None, _PLAYOUTS[level])
    if level is Level.HARD:
        from bot.ai.ultimate import hard

        return hard.choose(position, dice, ms)
    from bot.ai.ultimate import master

    if level is Level.EXPERT:
        result = master.think(position, dice, None, _EXPERT_ITERATIONS)
    else:
        result = master.think(position, dice, ms)
    return Choice(result.move, result.nodes)


def examine(position: Ultimate, dice: Dice, ms: int) -> SearchResult:
    from bot.ai.ultimate import master

    return master.think(position, dice, ms, hurry=False)


def usual_ms(position: Ultimate, level: Level) -> int:
    return _USUAL_MS[level]


def warm_up() -> None:
    position = Ultimate.start().play(Square.parse("e5"))
    for level in Level:
        choose(position, level, Dice(0, ""), ms=1)
