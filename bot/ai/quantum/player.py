"""Quantum's levels. The searches are imported on first use, because they import numba."""

from bot.ai.dice import Dice
from bot.ai.levels import Choice, Finding, Level
from bot.ai.quantum import easy
from bot.rules import Quantum

_ANY_DEPTH = 64
_MEDIUM_SLIP_PERCENT = 30
_HARD_DEPTH, _HARD_WIDTH, _HARD_NODES = 3, 6, 150_000
_MASTER_WIDTH = 10
_MASTER_NODES = {4: 4_000_000, 5: 3_000_000, 6: 2_400_000, 7: 1_900_000, 8: 1_500_000}
"""By size: about a second's worth."""
_SOLVED_SIZE = 3
_TRAPPING_MS = 60


def choose(position: Quantum, level: Level, dice: Dice, ms: int | None) -> Choice:
    if level is Level.EASY:
        return easy.choose(position, dice)
    from bot.ai.quantum.search import Style, think

    if level is Level.MEDIUM:
        finding = think(position, Style(1, 1, 0, _MEDIUM_SLIP_PERCENT), dice, None)
    elif level is Level.HARD:
        # Only more than its usual time makes hard look further ahead.
        depth = _ANY_DEPTH if ms and ms > usual_ms(position.size, level) else _HARD_DEPTH
        finding = think(position, Style(depth, _HARD_WIDTH, _HARD_NODES), dice, ms)
    else:
        finding = examine(position, dice, ms, set_traps=ms is None or ms >= _TRAPPING_MS)
    return Choice(finding.move, finding.nodes)


def examine(position: Quantum, dice: Dice, ms: int | None, *, set_traps: bool = False) -> Finding:
    from bot.ai.quantum import perfect
    from bot.ai.quantum.search import Style, think

    if position.size == _SOLVED_SIZE:
        return perfect.think(position, dice, set_traps=set_traps)
    return think(position, Style(_ANY_DEPTH, _MASTER_WIDTH, _MASTER_NODES[position.size]), dice, ms)


def usual_ms(size: int, level: Level) -> int:
    match level:
        case Level.EASY:
            return 1
        case Level.MEDIUM:
            return max(2, size - 4)
        case Level.HARD:
            return max(2, size**4 // 80)
        case Level.MASTER:
            return _TRAPPING_MS if size == _SOLVED_SIZE else 900
