"""Ultimate's levels. The searches are imported on first use, because they import numba."""

from bot.ai.dice import Dice
from bot.ai.levels import Choice, Finding, Level
from bot.ai.ultimate import easy, medium
from bot.rules import Ultimate

USUAL_MS = {Level.EASY: 1, Level.MEDIUM: 1, Level.HARD: 20, Level.MASTER: 900}


def choose(position: Ultimate, level: Level, dice: Dice, ms: int | None) -> Choice:
    if level is Level.EASY:
        return easy.choose(position, dice)
    if level is Level.MEDIUM:
        return medium.choose(position, dice)
    if level is Level.HARD:
        from bot.ai.ultimate import hard

        return hard.choose(position, dice, ms)
    from bot.ai.ultimate import master

    finding = master.think(position, dice, ms)
    return Choice(finding.move, finding.nodes)


def examine(position: Ultimate, dice: Dice, ms: int) -> Finding:
    from bot.ai.ultimate import master

    return master.think(position, dice, ms, hurry=False)
