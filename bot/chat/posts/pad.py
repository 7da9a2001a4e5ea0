"""What a game's controls have in common."""

from collections.abc import Callable
from dataclasses import dataclass

from discord import ButtonStyle

from bot.chat.post import Button, Row
from bot.rules import Move, Side, Square

_MARK_STYLES = {Side.X: ButtonStyle.primary, Side.O: ButtonStyle.danger}


@dataclass(frozen=True, slots=True)
class Taps:
    """Makes the ids of a pad's buttons, for a game or for a lesson."""

    play: Callable[[Move], str]
    select: Callable[[Square], str]
    """The first half of a choice that takes two taps."""
    back: str


@dataclass(frozen=True, slots=True)
class Pad:
    instruction: str
    """What to do now."""
    rows: list[Row]
    back: Button | None = None


def taken(label: str, tap: str, side: Side | None) -> Button:
    """Keeps the pad in the shape of the grid."""
    style = _MARK_STYLES[side] if side else ButtonStyle.secondary
    return Button(label, tap, style, disabled=True)
