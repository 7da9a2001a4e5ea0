"""Holds the words drawn in Ultimate's pictures."""

from bot.language import pgettext
from bot.language.families.ultimate.boards import board_name
from bot.rules import Ultimate
from bot.rules.ultimate import board_span


def note(position: Ultimate, lit: tuple[int, ...]) -> str:
    """Word the note beside the heading."""
    if position.outcome and position.outcome.winner:
        return pgettext("picture", "three boards in a row")
    if position.outcome:
        return pgettext("picture", "no line of boards is left")
    if len(lit) > 1:
        return pgettext("picture", "free move: any lit board")
    where = pgettext("picture", "{board} board, {span}")
    return where.format(board=board_name(lit[0]), span=board_span(lit[0]))
