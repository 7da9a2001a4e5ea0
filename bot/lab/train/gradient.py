"""Works out the net's gradient, by running each step of `bot.ai.ultimate.net` backwards.

`slopes` mirrors the net's work, with the loss's slope at each number, and `gradient` its weights.
"""

from typing import Any, NamedTuple

import numpy as np

from bot.ai.jit import Array, callee, inlined
from bot.ai.ultimate.lanes import NARROW, WIDE, add_to, if_above, larger, narrow, store, wide
from bot.ai.ultimate.looks import LOOKS, WHOLE
from bot.ai.ultimate.matrices import multiply_eights, multiply_messages, multiply_one, multiply_wide
from bot.ai.ultimate.net import (
    AHEAD,
    ALONG,
    BEHIND,
    GRID_LINES,
    MOVE,
    MOVE_DOUBT,
    POOLING,
    POSITION,
    POSITION_DOUBT,
    PRIOR,
    RETURN,
    SCALE,
    SHIFT,
    SOURCE,
    SUSPENSE,
    TARGET,
    Record,
    after_move,
    from_ahead,
    highest,
    lit_boards,
    lit_kind,
)
from bot.ai.ultimate.weights import MATRICES, MESSAGES, ROUNDS, SHAPES

FLIPPED = np.dtype([(n, "f4", (*SHAPES[n][:-2], SHAPES[n][-1], SHAPES[n][-2])) for n in MATRICES])
"""These are the net's matrices, transposed."""


class Pass(NamedTuple):
    """Each field holds one record."""

    net: Record
    flipped: Record
    gradient: Record
    work: Record
    slopes: Record


@callee
def add_gradient(records: Pass, count: int) -> None:
    """Call this after `evaluate`, with the outputs' slopes in `slopes` and 0 elsewhere."""
    net, flipped, gradient, work, slopes = records
    _unjudge(net, flipped, gradient, work, slopes, count)
    _unsum(flipped, gradient, work, slopes)
    for turn in range(ROUNDS - 1, -1, -1):
        _unrevise(flipped, gradient, work, slopes, turn)
        _return_messages(net, gradient, work, slopes, turn)
        _unsay(flipped, gradient, work, slopes, turn)
    for board in range(9):
        slope = if_above(wide(slopes["boards"], 0, board), wide(work["boards"], 0, board), 0.0)
        add_to(slope, gradient["places"], board)
        add_to(slope, gradient["lit"], lit_kind(work, board))
        _add_to_look(slope, gradient["looks"], work["codes"][board])


@inlined
def _add_to_look(slope: Any, rows: Array, code: int) -> None:
    for slot in range(WHOLE + 1):
        add_to(slope, rows, slot, LOOKS[code, slot])


@inlined
def _credit_highest(slope: Any, rows: Array, slopes: Array, lane: int, boards: int) -> None:
    """Each lane's slope goes to the first of the boards that was highest there."""
    best = highest(rows, lane, boards)
    for board in range(9):
        if boards >> board & 1:
            rest = if_above(slope, best, narrow(rows, board, lane))
            add_to(slope - rest, slopes, board, lane)
            slope = rest


@inlined
def _restore_closed(rows: Array, slopes: Array, lane: int, open_boards: int) -> Any:
    """Move the closed boards' slopes to the open ones that spoke for them, and return their sum."""
    slope = zeros = narrow(slopes, 0, lane) * 0.0
    for board in range(9):
        if not open_boards >> board & 1:
            slope += narrow(slopes, board, lane)
            store(zeros, slopes, board, lane)
    _credit_highest(slope, rows, slopes, lane, open_boards)
    return slope


@inlined
def _unweigh(net: Record, gradient: Record, units: Any, output: int, slope: float) -> Any:
    """Credit one output's share of the slope at the last layer."""
    add_to(units * slope, gradient["outputs"], output)
    return if_above(wide(net["outputs"], output) * slope, units, 0.0)


@inlined
def _unjudge(
    net: Record, flipped: Record, gradient: Record, work: Record, slopes: Record, count: int
) -> None:
    first = work["first"]
    for row in range(count + 1):
        units = larger(wide(work["second"], row), 0.0)
        value, doubt = slopes["values"][row], slopes["doubts"][row]
        if row:
            slope = _unweigh(net, gradient, units, MOVE, value)
            slope += _unweigh(net, gradient, units, MOVE_DOUBT, doubt)
            slope += _unweigh(net, gradient, units, PRIOR, slopes["priors"][row])
        else:
            slope = _unweigh(net, gradient, units, POSITION, value)
            slope += _unweigh(net, gradient, units, POSITION_DOUBT, doubt)
            slope += _unweigh(net, gradient, units, SUSPENSE, slopes["suspense"])
        add_to(slope, gradient["second_bias"])
        store(slope, slopes["second"], row)
        store(slope, slopes["first"], row)
    multiply_eights(gradient["second"], first.T, slopes["second"][: count + 1])
    multiply_wide(slopes["first"][: count + 1], slopes["second"], flipped["second"])

    store(if_above(wide(slopes["first"], 0), wide(first, 0), 0.0), slopes["overall"], 0)
    for row in range(1, count + 1):
        board, cell, code, free = after_move(work, row)
        slope = if_above(wide(slopes["first"], row), wide(first, row), 0.0)
        add_to(slope, slopes["roles"], board, SOURCE)
        add_to(slope, slopes["roles"], cell, TARGET)
        add_to(slope, slopes["overall"], 0, WIDE)
        add_to(slope, gradient["moves"], free, work["links"][board, cell])
        _add_to_look(slope, gradient["looks_after"], code)


@inlined
def _unsum(flipped: Record, gradient: Record, work: Record, slopes: Record) -> None:
    boards, board_slopes = work["boards"][ROUNDS], slopes["boards"][ROUNDS]
    for lane in range(TARGET, TARGET + WIDE, NARROW):
        _restore_closed(work["roles"], slopes["roles"], lane, work["open"])
    multiply_eights(gradient["roles"], boards.T, slopes["roles"])
    multiply_wide(board_slopes, slopes["roles"], flipped["roles"])

    for lane in range(0, 2 * WIDE, WIDE):
        add_to(wide(slopes["overall"], 0, lane), gradient["overall_bias"], lane)
    multiply_eights(gradient["overall"], work["summary"].T, slopes["overall"])
    multiply_one(slopes["summary"], slopes["overall"], flipped["overall"])
    for board in range(9):
        add_to(wide(slopes["summary"], 0) * POOLING, board_slopes, board)
    for lane in range(0, WIDE, NARROW):
        slope = narrow(slopes["summary"], 0, WIDE + lane)
        _credit_highest(slope, boards, board_slopes, lane, lit_boards(work))


@inlined
def _unrevise(flipped: Record, gradient: Record, work: Record, slopes: Record, turn: int) -> None:
    before, after = slopes["boards"][turn], slopes["boards"][turn + 1]
    for board in range(9):
        slope = if_above(wide(after, board), wide(work["boards"], turn + 1, board), 0.0)
        store(slope, after, board)
        store(slope, before, board)
        add_to(slope, gradient["hear_bias"], turn, board)
    multiply_eights(gradient["keep"][turn], work["boards"][turn].T, after)
    multiply_eights(gradient["hear"][turn], work["heard"][turn].T, after)
    multiply_wide(before, after, flipped["keep"][turn])
    multiply_messages(slopes["heard"][turn], after, flipped["hear"][turn])


@inlined
def _return_messages(
    net: Record, gradient: Record, work: Record, slopes: Record, turn: int
) -> None:
    said, links = work["said"][turn], net["links"][turn]
    said_slopes, heard_slopes = slopes["said"][turn], slopes["heard"][turn]
    link_slopes = gradient["links"][turn]
    for board in range(9):
        best, ahead = narrow(work["heard"], turn, board, AHEAD), narrow(heard_slopes, board, AHEAD)
        for cell in range(9):
            kind = work["links"][board, cell]
            rest = if_above(ahead, best, from_ahead(links, kind, said, cell))
            slope, ahead = ahead - rest, rest
            add_to(slope * narrow(links, kind, SCALE), said_slopes, cell, AHEAD)
            add_to(slope * narrow(said, cell, AHEAD), link_slopes, kind, SCALE)
            add_to(slope, link_slopes, kind, SHIFT)
            behind = narrow(heard_slopes, cell, BEHIND)
            add_to(behind * narrow(links, kind, RETURN), said_slopes, board, BEHIND)
            add_to(behind * narrow(said, board, BEHIND), link_slopes, kind, RETURN)
    for line in range(len(GRID_LINES)):
        for place in range(3):
            slope = narrow(heard_slopes, GRID_LINES[line, place], ALONG)
            one, another = GRID_LINES[line, (place + 1) % 3], GRID_LINES[line, (place + 2) % 3]
            add_to(slope * narrow(said, another, ALONG), said_slopes, one, ALONG)
            add_to(slope * narrow(said, one, ALONG), said_slopes, another, ALONG)


@inlined
def _unsay(flipped: Record, gradient: Record, work: Record, slopes: Record, turn: int) -> None:
    said_slopes = slopes["said"][turn]
    free = _restore_closed(work["said"][turn], said_slopes, AHEAD, work["open"])
    add_to(free, gradient["free_bias"], turn)
    for board in range(9):
        for lane in range(0, MESSAGES, NARROW):
            add_to(narrow(said_slopes, board, lane), gradient["say_bias"], turn, lane)
    multiply_eights(gradient["say"][turn], work["boards"][turn].T, said_slopes)
    multiply_wide(slopes["boards"][turn], said_slopes, flipped["say"][turn])
