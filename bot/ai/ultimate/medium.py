"""Medium weighs what a move gains against the best reply that it allows, and sometimes slips.

This is the Daily's opponent, and a day that has begun must replay the same for ever. So it uses
only integers, and no change here may alter a move: add a version to `VERSIONS` instead.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from bot.ai.answers import Choice
from bot.ai.dice import Dice
from bot.ai.ultimate.boards import COMPLETING, mover_first
from bot.rules import Square, Ultimate
from bot.rules.ultimate import FULL, HAS_LINE, LINE_MASKS, MEMBERS, board_of, cell_of

MEDIUM_VERSION = 1

_SLIP_PERCENT = 12
_TAKEN = 40
_LINE_PROGRESS = (0, 1, 6)
"""An unblocked line in a small board is worth this, by the marks in it."""
_LINE_STAKE = (1, 3, 8)
"""An unblocked line of boards adds this to each of its boards, by the boards taken in it."""
_FREE_MOVE = 60


class _MoveRank(NamedTuple):
    """It compares as a tuple, in which the better move is the greater."""

    wins: bool
    safe: bool
    gain: int


def choose(position: Ultimate, dice: Dice) -> Choice:
    return Choice(VERSIONS[MEDIUM_VERSION](position, dice), len(position.legal_moves))


def _version_1(position: Ultimate, dice: Dice) -> Square:
    ranks = _judge_moves(position)
    best = max(ranks.values())
    if dice.chance(_SLIP_PERCENT):
        # A slip forgets the gains, but still sees the end of the game.
        return dice.pick([move for move, rank in ranks.items() if rank[:2] == best[:2]])
    return dice.pick([move for move, rank in ranks.items() if rank == best])


def _judge_moves(position: Ultimate) -> dict[Square, _MoveRank]:
    mine, theirs, my_boards, their_boards = mover_first(position)
    stakes = board_stakes(my_boards, their_boards, position.closed)
    ranks = {}
    for move in position.legal_moves:
        board, cell = board_of(move), cell_of(move)
        before, after = mine[board], mine[board] | 1 << cell
        gain = stakes[board] * (
            board_lead(after, theirs[board]) - board_lead(before, theirs[board])
        )
        closes = HAS_LINE[after] or after | theirs[board] == FULL
        closed = position.closed | closes << board
        free = closed >> cell & 1

        safe, best_reply = True, 0
        for lit in MEMBERS[FULL & ~closed] if free else (cell,):
            reply_gain, takes = _best_gain(theirs[lit], after if lit == board else mine[lit])
            best_reply = max(best_reply, stakes[lit] * reply_gain)
            if takes and COMPLETING[their_boards] >> lit & 1:
                safe = False
        wins = HAS_LINE[after] and HAS_LINE[my_boards | 1 << board]
        ranks[move] = _MoveRank(wins, safe or wins, gain - best_reply - free * _FREE_MOVE)
    return ranks


def board_stakes(my_boards: int, their_boards: int, closed: int) -> list[int]:
    """Return how much each board matters to the lines that either side can still make."""
    stakes = [1] * 9
    for line in LINE_MASKS:
        for taken in (my_boards, their_boards):
            if not line & closed & ~taken:
                for board in MEMBERS[line]:
                    stakes[board] += _LINE_STAKE[(line & taken).bit_count()]
    return stakes


@cache
def board_lead(mine: int, theirs: int) -> int:
    """Return how far ahead a side is in one small board that the other has not taken."""
    if HAS_LINE[mine]:
        return _TAKEN
    lead = 0
    for line in LINE_MASKS:
        if not line & theirs:
            lead += _LINE_PROGRESS[(line & mine).bit_count()]
        if not line & mine:
            lead -= _LINE_PROGRESS[(line & theirs).bit_count()]
    return lead


@cache
def _best_gain(mine: int, theirs: int) -> tuple[int, bool]:
    """Return the most that one mark adds to a side's lead in an open board, and if one takes it."""
    empty = FULL & ~(mine | theirs)
    best = max(board_lead(mine | 1 << cell, theirs) for cell in MEMBERS[empty])
    return best - board_lead(mine, theirs), bool(COMPLETING[mine] & empty)


VERSIONS: dict[int, Callable[[Ultimate, Dice], Square]] = {1: _version_1}
