"""Quantum's levels. The search is imported on first use, because it imports numba."""

from bot.ai.dice import Dice
from bot.ai.levels import Choice, Level
from bot.ai.quantum import easy
from bot.rules import Quantum


def choose(position: Quantum, level: Level, dice: Dice, ms: int | None) -> Choice:
    if level is Level.EASY:
        return easy.choose(position, dice)
    from bot.ai.quantum.search import Style, think

    if level is Level.MEDIUM:
        finding = think(position, Style(depth=1, width=1, nodes=0, slip_percent=30), dice, None)
    else:
        finding = think(position, Style(depth=2, width=8, nodes=200_000), dice, ms)
    return Choice(finding.move, finding.nodes)


def usual_ms(size: int, level: Level) -> int:
    if level is Level.EASY:
        return 1
    return {Level.MEDIUM: 2, Level.HARD: size * size // 2}[level]
