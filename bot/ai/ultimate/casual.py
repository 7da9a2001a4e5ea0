"""Casual plays as medium does, but often forgets to look at where a move sends the reply."""

from bot.ai.answers import Choice
from bot.ai.dice import Dice
from bot.ai.ultimate import medium
from bot.ai.ultimate.boards import mover_first, winning_move
from bot.rules import Square, Ultimate
from bot.rules.ultimate import board_of, cell_of

_FORGETFUL_PERCENT = 50


def choose(position: Ultimate, dice: Dice) -> Choice:
    if not dice.chance(_FORGETFUL_PERCENT):
        return medium.choose(position, dice)
    return Choice(winning_move(position) or _greediest(position, dice), len(position.legal_moves))


def _greediest(position: Ultimate, dice: Dice) -> Square:
    mine, theirs, my_boards, their_boards = mover_first(position)
    stakes = medium.board_stakes(my_boards, their_boards, position.closed)
    gains = {}
    for move in position.legal_moves:
        board = board_of(move)
        before = medium.board_lead(mine[board], theirs[board])
        after = medium.board_lead(mine[board] | 1 << cell_of(move), theirs[board])
        gains[move] = stakes[board] * (after - before)
    most = max(gains.values())
    return dice.pick([move for move, gain in gains.items() if gain == most])
