"""Makes rows of buttons that several posts have."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from discord import ButtonStyle

from bot.chat.post import Button, Row
from bot.chat.taps import BackToGame, Cancel, Tap
from bot.chat.words import labels
from bot.game.model.limits import PAGE_SIZE

T = TypeVar("T")


def confirm_or_cancel(confirm: Tap, cancel: Tap | None = None) -> list[Button]:
    return [
        Button(labels.CONFIRM(), confirm, ButtonStyle.danger),
        Button(labels.CANCEL(), cancel or Cancel()),
    ]


def back_to_game(game_id: str, style: ButtonStyle = ButtonStyle.primary) -> Button:
    return Button(labels.BACK_TO_GAME(), BackToGame(game_id), style)


def paging(number: int, pages: int, turn_to: Callable[[int], Tap]) -> list[Row]:
    """Return one row, or none if there is only one page."""
    buttons = [
        Button(label(), turn_to(to), disabled=not 0 <= to < pages)
        for label, to in ((labels.PREVIOUS_PAGE, number - 1), (labels.NEXT_PAGE, number + 1))
    ]
    return [buttons] if pages > 1 else []


def page_of(
    every: Sequence[T], number: int, turn_to: Callable[[int], Tap], size: int = PAGE_SIZE
) -> tuple[Sequence[T], list[Row]]:
    """Return the rows on the page that is nearest that number, and the buttons to turn it."""
    pages = ceil(len(every) / size)
    number = max(0, min(number, pages - 1))
    return every[number * size :][:size], paging(number, pages, turn_to)
