"""A draft is what one revision of a board shows without its being part of the game."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.chat.taps import Tap
from bot.rules import Move, Square

Note = Callable[[], str]
"""A note is worded only when it is shown, in the language of whoever will read it."""


@dataclass(frozen=True, slots=True)
class Draft:
    revision: int
    selected: Square | None = None
    hint: Move | None = None
    note: Note | None = None
    question: tuple[Note, Tap] | None = None
    """The player is asked this in a banner, and in place of the pad the tap confirms it."""
