"""Plays as a beginner, who takes and blocks lines in one board, wherever that sends the reply."""

from bot.ai.answers import Choice
from bot.ai.dice import Dice
from bot.ai.ultimate.boards import COMPLETING, mover_first
from bot.rules import Ultimate
from bot.rules.ultimate import board_of, cell_of


def choose(position: Ultimate, dice: Dice) -> Choice:
    mine, theirs, _, _ = mover_first(position)
    legal = position.legal_moves
    takes, blocks = (
        [move for move in legal if COMPLETING[marks[board_of(move)]] >> cell_of(move) & 1]
        for marks in (mine, theirs)
    )
    return Choice(dice.pick(takes or blocks or legal), len(legal))
