"""Runs master's net, which values a position and each of its moves for the side to move.

It is a graph network over the nine boards, with the same weights for each. A board starts as 32
numbers that describe its look. Then, in each round, it hears three messages and revises them:

- from ahead: the most striking of the boards that its cells send a player to;
- from behind: the sum of the boards with a cell that sends a player to it;
- from its lines: for each line of the grid through it, the product of the other two boards.

A cell's kind weighs what passes along it. A closed board means a free move, so what it says to
those behind it is the most striking of what the open boards say.

The position is judged from all the boards together, and a move also from its own board, that
board's look afterwards, and the board that it sends to.
"""

from typing import Any

import numpy as np

from bot.ai.jit import Array, callee, inlined
from bot.ai.ultimate.lanes import (
    NARROW,
    WIDE,
    add_to,
    larger,
    multiply_add,
    narrow,
    store,
    total,
    wide,
)
from bot.ai.ultimate.looks import CELL_KINDS, LOOKS, OPEN_KINDS, TERNARY, WHOLE
from bot.ai.ultimate.matrices import multiply_messages, multiply_one, multiply_wide
from bot.ai.ultimate.weights import MESSAGES, ROUNDS
from bot.rules.ultimate import LINES

Record = Any

FREE = 9
"""This stands in for a lit board's number when the choice is free."""
AHEAD, BEHIND, ALONG = 0, NARROW, 2 * NARROW
"""A row of messages has each one at these places."""
SCALE, SHIFT, RETURN = AHEAD, BEHIND, ALONG
"""A link's weights have here the scale and shift from ahead, and the scale from behind."""
TARGET, SOURCE = 0, WIDE
"""A board's roles have each one at these places."""
POSITION, MOVE, PRIOR, POSITION_DOUBT, MOVE_DOUBT, SUSPENSE = range(6)
"""These index the outputs."""
POOLING = 0.3
"""Keeps a sum over boards near the size of its terms."""
ROWS = 90
"""The last layers have a row for the position, then up to 81 moves, in blocks of nine."""

WORK = np.dtype(
    [
        ("boards", "f4", (ROUNDS + 1, 9, WIDE)),
        ("said", "f4", (ROUNDS, 9, MESSAGES)),
        ("heard", "f4", (ROUNDS, 9, MESSAGES)),
        ("roles", "f4", (9, 2 * WIDE)),
        ("summary", "f4", (1, 2 * WIDE)),
        ("overall", "f4", (1, 2 * WIDE)),
        ("first", "f4", (ROWS, WIDE)),
        ("second", "f4", (ROWS, WIDE)),
        ("values", "f4", ROWS),
        ("doubts", "f4", ROWS),
        ("priors", "f4", ROWS),
        ("links", "u4", (9, 9)),
        ("suspense", "f4"),
        ("open", "u4"),
        ("lit", "u4"),
        ("codes", "u2", 9),
        ("moves", "u1", ROWS),
    ],
    align=True,
)
"""This holds the net's inputs, everything that it works out on the way, and its outputs."""

GRID_LINES = np.array(LINES, np.uint8)


@callee
def evaluate(net: Record, work: Record, count: int) -> None:
    """Read `codes`, `lit` and `moves[1 : count + 1]`, which are `board << 4 | cell`.

    Write these, with the position's own in row 0:

    - `values`, before their tanh;
    - `doubts`: how far off each value is likely to be;
    - `priors` for the moves, as logits;
    - `suspense`: how widely the value is likely to swing in the rest of the game.
    """
    _describe(net, work)
    for turn in range(ROUNDS):
        _say(net, work, turn)
        _pass_messages(net, work, turn)
        _revise(net, work, turn)
    _sum_up(net, work)
    _judge(net, work, count)


@inlined
def lit_kind(work: Record, board: int) -> int:
    return 2 if work["lit"] == FREE else int(work["lit"] == board)


@inlined
def lit_boards(work: Record) -> Any:
    return np.int64(work["open"]) if work["lit"] == FREE else 1 << np.int64(work["lit"])


@inlined
def after_move(work: Record, row: int) -> tuple[Any, Any, Any, Any]:
    """Return a move's board and cell, that board's new code, and whether it gives a free move."""
    board, cell = np.uint32(work["moves"][row] >> 4), np.uint32(work["moves"][row] & 15)
    code = np.uint32(work["codes"][board] + TERNARY[np.uint32(1 << cell)])
    still_open = work["open"] & ~((LOOKS[code, WHOLE] >= OPEN_KINDS) << board)
    return board, cell, code, ~still_open >> cell & 1


@inlined
def highest(rows: Array, lane: int, boards: int) -> Any:
    """Return the highest value among a set of boards, in each of 16 lanes."""
    best = narrow(rows, 0, lane) - 1e9
    for board in range(9):
        if boards >> board & 1:
            best = larger(best, narrow(rows, board, lane))
    return best


@inlined
def _replace_closed(vector: Any, rows: Array, lane: int, open_boards: int) -> None:
    for board in range(9):
        if not open_boards >> board & 1:
            store(vector, rows, board, lane)


@inlined
def _look(rows: Array, code: int) -> Any:
    sums = wide(rows, WHOLE, LOOKS[code, WHOLE])
    for cell in range(9):
        sums += wide(rows, cell, LOOKS[code, cell])
    return sums


@inlined
def _describe(net: Record, work: Record) -> None:
    open_boards = 0
    for board in range(9):
        code = work["codes"][board]
        open_boards |= (LOOKS[code, WHOLE] < OPEN_KINDS) << board
        for cell in range(9):
            work["links"][board, cell] = LOOKS[code, cell]
        work["links"][board, board] += CELL_KINDS
        place = wide(net["places"], board) + wide(net["lit"], lit_kind(work, board))
        store(larger(_look(net["looks"], code) + place, 0.0), work["boards"], 0, board)
    work["open"] = open_boards


@inlined
def _say(net: Record, work: Record, turn: int) -> None:
    said = work["said"][turn]
    for board in range(9):
        for lane in range(0, MESSAGES, NARROW):
            store(narrow(net["say_bias"], turn, lane), said, board, lane)
    multiply_messages(said, work["boards"][turn], net["say"][turn])
    free = highest(said, AHEAD, work["open"]) + narrow(net["free_bias"], turn)
    _replace_closed(free, said, AHEAD, work["open"])


@inlined
def from_ahead(links: Array, kind: int, said: Array, cell: int) -> Any:
    scale, shift = narrow(links, kind, SCALE), narrow(links, kind, SHIFT)
    return multiply_add(narrow(said, cell, AHEAD), scale, shift)


@inlined
def _pass_messages(net: Record, work: Record, turn: int) -> None:
    said, heard = work["said"][turn], work["heard"][turn]
    links, kinds = net["links"][turn], work["links"]
    for board in range(9):
        ahead = from_ahead(links, kinds[board, 0], said, 0)
        behind = narrow(said, 0, BEHIND) * narrow(links, kinds[0, board], RETURN)
        for other in range(1, 9):
            ahead = larger(ahead, from_ahead(links, kinds[board, other], said, other))
            scale = narrow(links, kinds[other, board], RETURN)
            behind = multiply_add(narrow(said, other, BEHIND), scale, behind)
        store(ahead, heard, board, AHEAD)
        store(behind, heard, board, BEHIND)
        store(behind * 0.0, heard, board, ALONG)
    for line in range(len(GRID_LINES)):
        a, b, c = GRID_LINES[line, 0], GRID_LINES[line, 1], GRID_LINES[line, 2]
        at_a, at_b, at_c = narrow(said, a, ALONG), narrow(said, b, ALONG), narrow(said, c, ALONG)
        add_to(at_b * at_c, heard, a, ALONG)
        add_to(at_a * at_c, heard, b, ALONG)
        add_to(at_a * at_b, heard, c, ALONG)


@inlined
def _revise(net: Record, work: Record, turn: int) -> None:
    before, after = work["boards"][turn], work["boards"][turn + 1]
    for board in range(9):
        store(wide(before, board) + wide(net["hear_bias"], turn, board), after, board)
    multiply_wide(after, before, net["keep"][turn])
    multiply_wide(after, work["heard"][turn], net["hear"][turn])
    for board in range(9):
        store(larger(wide(after, board), 0.0), after, board)


@inlined
def _sum_up(net: Record, work: Record) -> None:
    boards, roles = work["boards"][ROUNDS], work["roles"]
    pooled = wide(boards, 0)
    for board in range(1, 9):
        pooled += wide(boards, board)
    store(pooled * POOLING, work["summary"], 0)
    for lane in range(0, WIDE, NARROW):
        store(highest(boards, lane, lit_boards(work)), work["summary"], 0, WIDE + lane)
    for lane in range(0, 2 * WIDE, WIDE):
        store(wide(net["overall_bias"], lane), work["overall"], 0, lane)
    multiply_one(work["overall"], work["summary"], net["overall"])

    for board in range(9):
        store(wide(work["overall"], 0, WIDE), roles, board, SOURCE)
        store(pooled * 0.0, roles, board, TARGET)
    multiply_wide(roles, boards, net["roles"])
    for lane in range(TARGET, TARGET + WIDE, NARROW):
        _replace_closed(highest(roles, lane, work["open"]), roles, lane, work["open"])


@inlined
def _judge(net: Record, work: Record, count: int) -> None:
    first, second, roles = work["first"], work["second"], work["roles"]
    store(larger(wide(work["overall"], 0), 0.0), first, 0)
    for row in range(1, count + 1):
        board, cell, code, free = after_move(work, row)
        sums = wide(roles, board, SOURCE) + wide(roles, cell, TARGET)
        sums += wide(net["moves"], free, work["links"][board, cell])
        store(larger(sums + _look(net["looks_after"], code), 0.0), first, row)
    for row in range(count + 1):
        store(wide(first, row) + wide(net["second_bias"]), second, row)
    multiply_wide(second[: count + 1], first, net["second"])
    outputs = net["outputs"]
    for row in range(count + 1):
        units = larger(wide(second, row), 0.0)
        work["values"][row] = total(units * wide(outputs, MOVE if row else POSITION))
        work["doubts"][row] = total(units * wide(outputs, MOVE_DOUBT if row else POSITION_DOUBT))
        work["priors"][row] = total(units * wide(outputs, PRIOR))
    work["suspense"] = total(larger(wide(second, 0), 0.0) * wide(outputs, SUSPENSE))
