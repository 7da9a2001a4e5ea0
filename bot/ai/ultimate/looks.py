"""Works out how a small board looks to master's net, and which boards are alike to its search.

What matters in a board is not its marks but how many more each side needs, through each empty
cell, to take it. A look is ten numbers: the kind of each cell, then the kind of the whole board.
"""

import numpy as np

from bot.ai.jit import Array
from bot.rules.ultimate import FULL, HAS_LINE, LINE_MASKS, MEMBERS

_NEVER = 3
"""A side needs 1, 2 or 3 more marks (written 0 to 2), or can never make the line."""
UNPLAYABLE = 4 * 4
CELL_KINDS = UNPLAYABLE + 1
OPEN_KINDS = 5 * 5
BOARD_KINDS = OPEN_KINDS + 3
"""The open kinds come first, then the mover's, the other side's, and drawn."""
WHOLE = 9
"""A look has the board's kind at this index."""

TERNARY = np.array([sum(3**cell for cell in members) for members in MEMBERS], np.uint16)
"""A small board's code is `TERNARY[the mover's marks] + 2 * TERNARY[the other side's]`."""
DIGITS = np.arange(3**9)[:, None] // 3 ** np.arange(9) % 3
"""This is indexed by code and then by cell."""
_MARKS = [(side == DIGITS) @ (1 << np.arange(9)) for side in (1, 2)]


def _looks() -> Array:
    mine, theirs = _MARKS
    empty = np.equal(DIGITS, 0)
    my_needs, their_needs = _needs(mine, theirs, empty), _needs(theirs, mine, empty)

    def summary(needs: Array) -> Array:
        return np.where((needs == 0).sum(axis=1) > 1, _NEVER + 1, needs.min(axis=1))

    has_line = np.array(HAS_LINE)
    closings = [has_line[mine], has_line[theirs], mine | theirs == FULL]
    whole = np.select(
        closings, range(OPEN_KINDS, BOARD_KINDS), 5 * summary(my_needs) + summary(their_needs)
    )
    playable = empty & (whole < OPEN_KINDS)[:, None]
    cells = np.where(playable, 4 * my_needs + their_needs, UNPLAYABLE)
    return np.column_stack([cells, whole]).astype(np.uint8)


def _needs(mine: Array, theirs: Array, empty: Array) -> Array:
    """Return, by code and cell, the further marks that a side needs for a line after one there."""
    needs = np.full(empty.shape, _NEVER)
    for line in LINE_MASKS:
        need = np.where(theirs & line, _NEVER, 2 - np.bitwise_count(mine & line).astype(int))
        for cell in MEMBERS[line]:
            needs[:, cell] = np.minimum(needs[:, cell], need)
    return np.where(empty, needs, _NEVER)


def _essences() -> Array:
    mine, theirs = _MARKS
    essences = FULL & ~(mine | theirs)
    for line in LINE_MASKS:
        essences = essences << 2 | (mine & line == 0) << 1 | (theirs & line == 0)
    return np.where(LOOKS[:, WHOLE] < OPEN_KINDS, essences, LOOKS[:, WHOLE]).astype(np.uint32)


LOOKS = _looks()
"""This is indexed by a small board's code."""
ESSENCES = _essences()
"""Each code maps to all that bears on later play: empty cells, and whose lines are unspoilt."""
