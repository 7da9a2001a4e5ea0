"""Describes what can be reviewed, and a game that is taken up from it."""

from dataclasses import dataclass
from typing import ClassVar

from bot.features.practice.model import Practice
from bot.game.model.game import Game
from bot.rules import Position

WAITING_STUDIES = 20
"""This many reviews and replays can be waiting, over the whole bot. A member has one at a time."""
PASTED_RECORDS = 20
"""A member's older ones are deleted."""


@dataclass(frozen=True, slots=True)
class PastedRecord:
    """This is a game from anywhere, finished or not. Nothing is known of its players."""

    revision: ClassVar[int] = 0
    given_moves: ClassVar[int] = 0

    id: str
    position: Position


Studied = Game | PastedRecord


@dataclass(frozen=True, kw_only=True)
class Continuation(Practice):
    mode = "continuation"

    is_private: bool = True

    @property
    def needs_engine(self) -> bool:
        """This holds at any level, as it can begin anywhere and be tried again and again."""
        return self.ending is None

    @property
    def next_level(self) -> None:
        return None

    @property
    def help_has_a_price(self) -> bool:
        return False
