"""Quantum's levels. The searches are imported on first use, because they import numba."""

from bot.ai.dice import Dice
from bot.ai.levels import Choice, Finding, Level
from bot.ai.quantum import easy
from bot.ai.quantum.style import ANY_DEPTH, HARD, MEDIUM, master_style
from bot.rules import Quantum

_SOLVED_SIZE = 3
_TRAPPING_MS = 30
"""With less time than this, master on 3×3 takes any perfect move, not the most awkward."""


def choose(position: Quantum, level: Level, dice: Dice, ms: int | None) -> Choice:
    if level is Level.EASY:
        return easy.choose(position, dice)
    from bot.ai.quantum import perfect, search

    if level is Level.MEDIUM:
        finding = search.think(position, MEDIUM, dice, None)
    elif level is Level.HARD:
        # Only more than its usual time makes hard look further ahead.
        has_longer = ms is not None and ms > usual_ms(position.size, level)
        style = HARD._replace(depth=ANY_DEPTH) if has_longer else HARD
        finding = search.think(position, style, dice, ms)
    elif position.size == _SOLVED_SIZE:
        finding = perfect.think(position, dice, set_traps=ms is None or ms >= _TRAPPING_MS)
    else:
        finding = search.think(position, master_style(position.size), dice, ms)
    return Choice(finding.move, finding.nodes)


def examine(position: Quantum, dice: Dice, ms: int) -> Finding:
    from bot.ai.quantum import perfect, search

    if position.size == _SOLVED_SIZE:
        return perfect.think(position, dice, set_traps=False)
    return search.think(position, master_style(position.size)._replace(caution=1), dice, ms)


def usual_ms(size: int, level: Level) -> int:
    match level:
        case Level.EASY:
            return 1
        case Level.MEDIUM:
            return max(2, size - 4)
        case Level.HARD:
            return max(2, size**4 // 200)
        case Level.MASTER:
            return _TRAPPING_MS if size == _SOLVED_SIZE else 900
