"""Describes a page of a member's finished games."""

from dataclasses import dataclass
from math import ceil

from bot.game.model.game import Game
from bot.game.model.seat import Player

GAMES_ON_A_PAGE = 9
MOST_EXPORTED = 10_000
"""Their file is then well within what Discord takes."""


def pages_for(total: int) -> int:
    return max(1, ceil(total / GAMES_ON_A_PAGE))


@dataclass(frozen=True, slots=True)
class HistoryPage:
    player: Player
    number: int
    """Pages count from 0."""
    total: int
    games: list[Game]

    @property
    def count(self) -> int:
        return pages_for(self.total)

    @property
    def numbered(self) -> list[tuple[int, Game]]:
        return list(enumerate(self.games, self.number * GAMES_ON_A_PAGE + 1))
