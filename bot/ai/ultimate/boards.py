"""Holds facts about small boards that every level needs.

A set of cells or boards is a 9-bit mask.
"""

from bot.rules import Side, Square, Ultimate
from bot.rules.ultimate import FULL, HAS_LINE, board_of, cell_of

COMPLETING = tuple(
    sum(1 << cell for cell in range(9) if not mask >> cell & 1 and HAS_LINE[mask | 1 << cell])
    for mask in range(FULL + 1)
)
"""These are the cells that would give a mask a line."""


def mover_first(position: Ultimate) -> tuple[list[int], list[int], int, int]:
    """Return the mover's marks by board, the other side's, and the boards that each has taken."""
    side = Side.of_move(len(position.moves) + 1)
    return (
        [position.cells(side, board) for board in range(9)],
        [position.cells(side.other, board) for board in range(9)],
        position.taken[side is Side.O],
        position.taken[side is Side.X],
    )


def winning_move(position: Ultimate) -> Square | None:
    """Return a move that wins the game at once."""
    mine, _, my_boards, _ = mover_first(position)
    for move in position.legal_moves:
        board = board_of(move)
        if COMPLETING[my_boards] >> board & COMPLETING[mine[board]] >> cell_of(move) & 1:
            return move
    return None
