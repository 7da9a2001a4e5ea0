"""Says how a pasted record was read, or why it could not be."""

from bot.language import N_, _, moves
from bot.language.markup import clipped, lines, sentences
from bot.rules.notations import Notation
from bot.rules.pasted import Pasted

_LONGEST_WORD_QUOTED = 20
_LONGEST_RECORD_QUOTED = 300
_TAKEN_FOR = {
    Notation.UTTT_AI: N_("I read that in uttt.ai's notation."),
    Notation.CODINGAME: N_("I read that as rows and columns from 0, as on CodinGame."),
    Notation.BOARD_AND_CELL: N_("I read that as boards and cells from 1, as in Faim9/uttt."),
    Notation.COMPASS: N_("I read that as boards and cells by the compass."),
}


def how_read(record: Pasted) -> str:
    past_the_draw = _(
        "That record goes on after neither side could win. Here that is a draw, so the review "
        "stops there."
    )
    return sentences(_taken_for(record), past_the_draw if record.goes_past_a_draw else None)


def why_unread(record: Pasted) -> str:
    """Its words have been tidied, so they hold no backtick."""
    if record.rival:
        own, rival = (
            f"`{clipped(each.position.record, _LONGEST_RECORD_QUOTED)}`"
            for each in (record, record.rival)
        )
        return _(
            "That could be two games. As rows and columns from 0, it is {first}. As boards and "
            "cells from 1, it is {second}. Paste the one that you mean."
        ).format(first=own, second=rival)
    assert record.error
    if not record.unplayed:
        return moves.explain(record.error)
    word = clipped(record.unplayed[0], _LONGEST_WORD_QUOTED)
    unplayable = _("I can't play `{move}`.").format(move=word)
    return lines(sentences(_taken_for(record), unplayable), moves.explain(record.error))


def _taken_for(record: Pasted) -> str:
    return _TAKEN_FOR[record.notation]() if record.notation in _TAKEN_FOR else ""
