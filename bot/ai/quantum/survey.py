"""Values many of Quantum's pairs at once, which share the search's table."""

from collections.abc import Sequence
from itertools import count
from statistics import fmean
from time import perf_counter

from bot.ai.answers import Worth
from bot.ai.quantum import alpha_beta, search
from bot.ai.quantum.moves import BUDGET, GUESSES, NODES, WIN, Workspace
from bot.ai.quantum.style import master_style
from bot.rules import Move, Quantum

_TABLE_BITS = 16


def of_pairs(position: Quantum, moves: Sequence[Move], ms: float) -> dict[Move, Worth]:
    """All are searched to the same depth, so that their values can be compared."""
    began, work = perf_counter(), search.workspace(position, _TABLE_BITS)
    seen: dict[Move, list[int]] = {move: [] for move in moves}
    worths: dict[Move, Worth] = {}
    for depth in count(1):
        found = {move: _searched(work, position, move, depth) for move in seen}
        if work.counters[NODES] > work.counters[BUDGET]:
            break
        for move, (value, exact) in found.items():
            seen[move].append(value)
            # Whoever moved last in the search looks better, so two depths are averaged.
            settled = value if exact else fmean(seen[move][-2:])
            worths[move] = Worth(search.expected(settled, work), exact)
            if exact:
                del seen[move]
        used_ms = 1000 * (perf_counter() - began)
        if not seen or used_ms > ms:
            break
        work.counters[BUDGET] = work.counters[NODES] * ms / used_ms
    return worths


def _searched(work: Workspace, position: Quantum, move: Move, depth: int) -> tuple[int, bool]:
    """Return its value, and whether that is proved."""
    if work.counters[NODES] > work.counters[BUDGET]:
        return 0, False
    first, second = (search.index_of(square, position.size) for square in move.squares)
    work.counters[GUESSES] = 0
    value = alpha_beta.value_of(work, first << 6 | second, depth, master_style(position.size).width)
    return value, abs(value) == WIN or not work.counters[GUESSES]
