"""A server's leaderboards."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from math import ceil

from bot.model.player import Player
from bot.rules import FAMILIES

PAGE_SIZE = 10


class Ranking(StrEnum):
    """A ranking by rating has the name of its family of games."""

    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    MONTH = "month"
    ALL_TIME = "all-time"
    STREAKS = "streaks"
    ULTIMATE = "ultimate"
    QUANTUM = "quantum"

    @property
    def is_rating(self) -> bool:
        return self in FAMILIES


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    player: Player
    score: int
    played: int
    """Days for a total, games for a rating."""
    sigma: float | None


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    """From 0."""
    players: int
    standings: list[Standing]
    own: Standing | None

    @property
    def count(self) -> int:
        return max(1, ceil(self.players / PAGE_SIZE))


@dataclass(frozen=True, slots=True)
class Leaderboard:
    ranking: Ranking
    today: date
    page: Page
    can_join: bool
    """Whether the viewer is off this leaderboard, and playing now would put them on it."""
