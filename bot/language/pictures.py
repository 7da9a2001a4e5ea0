"""Holds the words that every game's pictures share.

Whatever has the context "picture" is drawn in one, where there is little room.
"""

from typing import NamedTuple

from bot.language import _, counted, pgettext
from bot.language.markup import sentences
from bot.rules import Move, Outcome, Position

LONGEST_ALT = 1024
_LONGEST_WORD = 30
MARK = "\N{OBJECT REPLACEMENT CHARACTER}"
"""Stands in a caption's title for a side's mark, which is drawn and not written."""


class Caption(NamedTuple):
    title: str
    note: str = ""
    """This is quieter, and is left out if it does not fit."""


def state(position: Position) -> str:
    """Return a caption's title: who is to move, or how the game ended."""
    if position.outcome:
        return result(position.outcome)
    # Translators: a picture's heading, where {side} is drawn as an X or an O.
    return pgettext("picture", "{side} to move").format(side=MARK)


def result(outcome: Outcome, mark: str = MARK) -> str:
    if outcome.winner:
        return pgettext("picture", "{side} wins").format(side=mark)
    # Translators: neither side won.
    return pgettext("picture", "Draw")


def played_legend(position: Position, move: Move) -> str:
    return pgettext("picture", "{side} played {move}").format(side=position.turn, move=move)


def better_legend(move: Move) -> str:
    return pgettext("picture", "Better: {move}").format(move=move)


def moment_lead(position: Position, played: Move, better: Move) -> str:
    return _("{side} played {played} here, and {better} was better.").format(
        side=position.turn, played=played, better=better
    )


def ending_lead(ending: str) -> str:
    # Translators: makes a sentence of a picture's heading, such as "O resigned".
    return pgettext("alt text", "{heading}.").format(heading=ending)


def replay_lead(position: Position, ending: str | None) -> str:
    lead = counted(
        "A replay of {count} move, which ends in this position.",
        "A replay of {count} moves, which ends in this position.",
        position.move_number,
    )
    return sentences(lead, ending and ending_lead(ending))


def shortened(text: str, limit: int) -> str:
    """Cut between words, where a space is near."""
    if len(text) <= limit:
        return text
    space = text.rfind(" ", max(0, limit - _LONGEST_WORD), limit)
    return text[: space if space > 0 else limit - 1] + "…"
