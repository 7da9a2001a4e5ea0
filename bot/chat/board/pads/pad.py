"""Holds what the games' controls have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from discord import ButtonStyle

from bot.chat.post import Button, Row
from bot.chat.taps import BoardTap, Tap
from bot.language import Phrase
from bot.rules import Side, Square

_MARK_STYLES = {Side.X: ButtonStyle.primary, Side.O: ButtonStyle.danger}


@dataclass(frozen=True, slots=True)
class PadTaps:
    """Makes the taps of a pad, for a game or a lesson, from a move or a square as written."""

    play: Callable[[str], Tap]
    select: Callable[[str], Tap]
    """This makes the first half of a choice that takes two taps."""
    deselect: Tap
    shows_first_half: bool = False
    """The first half of a choice is worth seeing, so no one menu takes both."""


@dataclass(frozen=True, slots=True)
class Pad:
    rows: list[Row]
    has_back: bool = False
    """In this game a first tap is taken back by a button of its own, which then always stands."""
    extras: Sequence[tuple[Phrase, type[BoardTap]]] = ()
    """These are the label and tap of any other button that this game wants beside its rules."""
    leaves_one_row: bool = False
    tip: str = ""


@dataclass(frozen=True, slots=True)
class PadState:
    selected: Square | None = None
    is_in_words: bool = False
    """With no picture to look at, a taken square's button must say where it is."""

    def taken(self, mark: str, place: object, tap: Tap, side: Side | None) -> Button:
        """Keeps the pad in the shape of the grid."""
        style = _MARK_STYLES[side] if side else ButtonStyle.secondary
        return Button(f"{place} {mark}" if self.is_in_words else mark, tap, style, disabled=True)
