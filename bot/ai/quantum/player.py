"""Chooses the move of each of Quantum's levels.

The searches are imported on first use, because they import numba.
"""

from collections.abc import Callable, Sequence
from functools import reduce

from bot.ai.answers import Choice, SearchResult, Worth
from bot.ai.dice import Dice
from bot.ai.quantum import daily, easy
from bot.ai.quantum.style import ANY_DEPTH, HARD, MEDIUM, master_style
from bot.rules import Move, Quantum, Side, read_move
from bot.rules.levels import LADDERS, Level

DAILY_VERSIONS = daily.VERSIONS
_SOLVED_SIZE = 3
_TRAPPING_MS = 30
"""With less time than this, master on 3×3 takes any perfect move, not the most awkward."""


def choose(position: Quantum, level: Level, dice: Dice, ms: int | None) -> Choice:
    if level is Level.EASY:
        return easy.choose(position, dice)
    from bot.ai.quantum import perfect, search

    if level is Level.MEDIUM:
        result = search.think(position, MEDIUM, dice, None)
    elif level is Level.HARD:
        # Only more than its usual time makes hard look further ahead.
        has_longer = ms is not None and ms > usual_ms(position, level)
        style = HARD._replace(depth=ANY_DEPTH) if has_longer else HARD
        result = search.think(position, style, dice, ms)
    elif position.size == _SOLVED_SIZE:
        result = perfect.think(position, dice, set_traps=ms is None or ms >= _TRAPPING_MS)
    else:
        result = search.think(position, master_style(position.size), dice, ms)
    return Choice(result.move, result.nodes)


def examine(position: Quantum, dice: Dice, ms: float) -> SearchResult:
    from bot.ai.quantum import perfect, search

    if position.size == _SOLVED_SIZE:
        return perfect.think(position, dice, set_traps=False)
    return search.think(position, master_style(position.size)._replace(caution=1), dice, ms)


def survey(position: Quantum, moves: Sequence[Move], ms: float) -> dict[Move, Worth] | None:
    from bot.ai.quantum import perfect, survey

    if position.size == _SOLVED_SIZE:
        solver = perfect.Solver(perfect.shipped_table())
        return {move: Worth(solver.value_of(position, move), True) for move in moves}
    return None if position.cycle else survey.of_pairs(position, moves, ms)


def prover(position: Quantum, side: Side, budget: int) -> Callable[[Quantum, int], bool]:
    from bot.ai.quantum.prover import QuantumProver

    return QuantumProver(position, side, budget)


def usual_ms(position: Quantum, level: Level) -> int:
    size = position.size
    match level:
        case Level.EASY:
            return 1
        case Level.MEDIUM:
            return max(2, size - 4)
        case Level.HARD:
            return max(2, size**4 // 200)
        case _:
            return _TRAPPING_MS if size == _SOLVED_SIZE else 900


def warm_up() -> None:
    dice = Dice(0, "")
    for level in LADDERS["quantum"]:
        choose(Quantum.start(4), level, dice, ms=1)
    # The 3×3 solver has kernels of its own: one for a level game, and one for a lost game.
    for moves in ("a1-b1 b1-c1 a2-b2 b2-c2 a3-b3", "a1-c3"):
        position = reduce(Quantum.play, map(read_move, moves.split()), Quantum.start(_SOLVED_SIZE))
        choose(position, Level.MASTER, dice, ms=None)
    prover(position, Side.X, 1)(position, 0)
    survey(Quantum.start(4), [read_move("a1-b1")], 1)
