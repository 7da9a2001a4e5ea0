"""Holds the steps of Ultimate's lesson."""

from enum import auto
from itertools import chain

from bot.features.lessons.model.step import Mistake, Step
from bot.rules import Square, Ultimate
from bot.rules.ultimate import board_of

_CENTRE = 4


class UltimateMistake(Mistake):
    MISSES_THE_CENTRE = auto()
    TAKES_NO_BOARD = auto()
    GIVES_A_BOARD_AWAY = auto()


def move_that_takes_a_board(position: Ultimate) -> Square | None:
    side = position.turn
    takers = (position.takers(side, board) for board in position.lit_boards if side)
    return min(chain.from_iterable(takers), default=None)


def _misses_the_centre(after: Ultimate) -> Mistake | None:
    return None if after.lit_boards == (_CENTRE,) else UltimateMistake.MISSES_THE_CENTRE


def _takes_no_board(after: Ultimate) -> Mistake | None:
    return None if after.owner_of(board_of(after.moves[-1])) else UltimateMistake.TAKES_NO_BOARD


def _gives_a_board_away(after: Ultimate) -> Mistake | None:
    return UltimateMistake.GIVES_A_BOARD_AWAY if move_that_takes_a_board(after) else None


STEPS = (
    Step("sending", "ultimate e5 d4", _misses_the_centre),
    Step("taking", "ultimate g4 c2 i6 i8", _takes_no_board),
    Step("looking-ahead", "ultimate i3 g7 b2 f4 h2 d4 b3 d9 c9 g9 b9 d8", _gives_a_board_away),
    Step("free-move", "ultimate d4 c1 g1 b1 f3 h7 d1 a1", _takes_no_board),
    Step("winning", "ultimate c4 g2 b4 d2 a4 c2 h4 e2 f4 i2 g4 b2 d4 a2 i4 h2", _takes_no_board),
)
