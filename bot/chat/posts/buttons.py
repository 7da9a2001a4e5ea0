"""Rows of buttons that several posts have."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.chat.post import Button, Row
from bot.chat.taps import Cancel, Tap
from bot.text import labels


def confirm_or_cancel(confirm: Tap) -> Row:
    return [
        Button(labels.CONFIRM(), confirm, ButtonStyle.danger),
        Button(labels.CANCEL(), Cancel()),
    ]


def paging(number: int, pages: int, turn_to: Callable[[int], Tap]) -> list[Row]:
    """One row, or none if there is only one page."""
    buttons = [
        Button(label(), turn_to(to), disabled=not 0 <= to < pages)
        for label, to in ((labels.PREVIOUS_PAGE, number - 1), (labels.NEXT_PAGE, number + 1))
    ]
    return [buttons] if pages > 1 else []
