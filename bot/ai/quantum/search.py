"""Deepens the same alpha-beta for as long as each of Quantum's levels is allowed."""

import math
from dataclasses import replace
from functools import cache
from statistics import fmean
from time import perf_counter

import numpy as np

from bot.ai.answers import SearchResult
from bot.ai.dice import Dice
from bot.ai.jit import Array
from bot.ai.quantum.alpha_beta import rank
from bot.ai.quantum.moves import (
    BUDGET,
    ENTRY,
    GUESSES,
    MOST_MOVES,
    MOST_PLIES,
    NODES,
    WIN,
    Workspace,
    list_moves,
)
from bot.ai.quantum.state import CLASSICAL, GROUP, NEXT_NUMBER, PARENT, STATE_SIZE, play
from bot.ai.quantum.style import SearchStyle
from bot.rules import Pair, Quantum, Square
from bot.rules.quantum import grid, grid_lines

UNLIMITED = 1 << 62
_SUREST_ESTIMATE = 0.95
_RESULT_PER_LINE = 0.25
"""This was fitted to games between hard players on 4×4, most of which are drawn."""
_GLANCE = SearchStyle(depth=1, width=1, nodes=0)
_COLLAPSE_SHARE = 6
"""Each collapse gets one part in this many of the effort: the turn's move is still to come."""


def think(position: Quantum, style: SearchStyle, dice: Dice, ms: float | None) -> SearchResult:
    if not position.cycle:
        return _think_of_pairs(position, style, dice, ms)
    brief = style._replace(nodes=style.nodes // _COLLAPSE_SHARE)
    brief_ms = ms and ms / _COLLAPSE_SHARE
    options = []
    for square in position.cycle[-1].pair:
        after = position.play(square)
        if after.outcome is None:
            found = replace(_think_of_pairs(after, brief, dice, brief_ms), move=square)
            # Between proven collapses: win on this turn, and do not lose on the next.
            urgency = _think_of_pairs(after, _GLANCE, dice, None).value if found.exact else 0
        elif after.outcome.winner is position.turn:
            return SearchResult(square, 1, True, 1)
        else:
            found = SearchResult(square, -1 if after.outcome.winner else 0, True, 1)
            urgency = 2 * found.value
        options.append((found, urgency))
    best, _ = max(options, key=lambda option: (option[0].value, option[1]))
    exact = best.value == 1 or all(found.exact for found, _ in options)
    return replace(best, exact=exact, nodes=sum(found.nodes for found, _ in options))


def _think_of_pairs(
    position: Quantum, style: SearchStyle, dice: Dice, ms: float | None
) -> SearchResult:
    began = perf_counter()
    work = workspace(position, table_bits=min(18, 4 * style.depth))
    work.stakes[position.next_number % 2] = style.caution
    count = list_moves(work, 0)
    moves = work.moves[0, :count]
    np.random.default_rng(dice.kernel_seed()).shuffle(moves)
    slips = dice.chance(style.slip_percent)
    # A move that wins at once comes first, even in a slip.
    _sort(moves, moves >> 12 == WIN if slips else moves >> 12)

    chosen, values, exact = 0, [], False
    for depth in range(1, style.depth + 1):
        work.counters[GUESSES] = 0
        tried = 1 if slips else 2 * style.width
        best = rank(work, count, depth, style.width, tried)
        finished = work.counters[NODES] <= work.counters[BUDGET]
        if best < 0 or (moves[best] >> 12 == -WIN and not finished):
            break
        value = int(moves[best] >> 12)
        values.append(value)
        # Once every move loses, keep the one that held out longest.
        if value > -WIN or depth == 1:
            chosen = int(moves[best] & 4095)
        exact = abs(value) == WIN or bool(finished and not work.counters[GUESSES])
        if exact or not finished:
            break
        moves[best] += 1 << 12
        _sort(moves[:tried], moves[:tried] >> 12)
        if best >= tried:
            moves[: best + 1] = np.roll(moves[: best + 1], 1)
        if ms is None:
            work.counters[BUDGET] = style.nodes
        else:
            work.counters[BUDGET] = work.counters[NODES] * ms / 1000 / (perf_counter() - began)

    # Whoever moved last in the search looks better, so an odd and an even depth are averaged.
    verdict = values[-1] if exact else fmean(values[-2:])
    squares = grid(position.size)
    move = Pair(squares[chosen >> 6], squares[chosen & 63])
    return SearchResult(move, expected(verdict, work), exact, int(work.counters[NODES]))


def expected(value: float, work: Workspace) -> float:
    """Return a search's value as an expected result. Only a proof reaches -1 or 1."""
    if abs(value) == WIN:
        return value / WIN
    lead_in_lines = value / (WIN / 2) * len(work.lines)
    return _SUREST_ESTIMATE * math.tanh(_RESULT_PER_LINE * lead_in_lines)


def _sort(moves: Array, merits: Array) -> None:
    """Best first; equals keep their order."""
    moves[:] = moves[np.argsort(-merits.astype(np.int64), kind="stable")]


def workspace(position: Quantum, table_bits: int) -> Workspace:
    work = Workspace(
        lines=_lines(position.size),
        stakes=np.ones(2, np.float32),
        states=np.zeros((MOST_PLIES, STATE_SIZE), np.int8),
        moves=np.empty((MOST_PLIES, MOST_MOVES), np.int64),
        roots=np.empty((MOST_PLIES, 64), np.int64),
        odds=np.empty((3, 64), np.float32),
        table=np.zeros(1 << table_bits, ENTRY),
        counters=np.array([0, UNLIMITED, 0], np.int64),
    )
    load(work, position)
    return work


def load(work: Workspace, position: Quantum) -> None:
    """Make an unfinished position that awaits no collapse the first ply's state."""
    state, area = work.states[0], position.size**2
    state[:] = 0
    state[CLASSICAL : CLASSICAL + area] = position.classical
    state[GROUP : GROUP + area] = range(area)
    state[PARENT : PARENT + area] = range(area)
    for number, pair in position.quantum_marks:
        state[NEXT_NUMBER] = number
        first, second = (index_of(square, position.size) for square in pair)
        play(work.states, 0, first << 6 | second, work.lines)
        state[:] = work.states[1]
    state[NEXT_NUMBER] = position.next_number


def index_of(square: Square, size: int) -> int:
    return square.row * size + square.column


@cache
def _lines(size: int) -> Array:
    return np.array([[index_of(s, size) for s in line] for line in grid_lines(size)], np.uint8)
