"""Holds what the games' controls have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from discord import ButtonStyle

from bot.chat.post import Button, Row
from bot.chat.taps import BoardTap, Tap
from bot.language import Phrase
from bot.rules import Side

_MARK_STYLES = {Side.X: ButtonStyle.primary, Side.O: ButtonStyle.danger}


@dataclass(frozen=True, slots=True)
class PadTaps:
    """Makes the taps of a pad, for a game or a lesson, from a move or a square as written."""

    play: Callable[[str], Tap]
    select: Callable[[str], Tap]
    """This makes the first half of a choice that takes two taps."""
    deselect: Tap


@dataclass(frozen=True, slots=True)
class Pad:
    rows: list[Row]
    needs_back: bool = False
    """Nothing in its rows takes back the selection."""
    extras: Sequence[tuple[Phrase, type[BoardTap]]] = ()
    """These are the label and tap of any other button that this position wants in a real game."""
    tip: str = ""


def taken(label: str, tap: Tap, side: Side | None) -> Button:
    """Keeps the pad in the shape of the grid."""
    style = _MARK_STYLES[side] if side else ButtonStyle.secondary
    return Button(label, tap, style, disabled=True)
