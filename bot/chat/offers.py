"""Gathers what a member can do now, for /play. Each feature offers its own part."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from bot.chat.delivery.reply import Reply
from bot.chat.post import Button
from bot.game.events import Event


class Shelf(IntEnum):
    """Offers on one shelf share a row of buttons, of which a message has five."""

    TURNS = auto()
    DAILIES = auto()
    COMPUTER = auto()
    PUZZLES = auto()
    MORE = auto()


class Offer(NamedTuple):
    shelf: Shelf
    buttons: Sequence[Button]
    text: str = ""


offers_asked = Event[[Reply], Offer]()
