"""Describes a server's leaderboards."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from math import ceil

from bot.features.league.model.periods import Period, Span
from bot.game.model.limits import PAGE_SIZE
from bot.game.model.ratings import is_provisional
from bot.game.model.seat import Player
from bot.rules import FAMILIES
from bot.rules.daily import TieBreak

PODIUM = 3


class Ranking(StrEnum):
    """A ranking by match ratings has its family's name. Each family has all of the others."""

    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    LAST_WEEK = "last-week"
    MONTH = "month"
    LAST_MONTH = "last-month"
    ALL_TIME = "all-time"
    STREAKS = "streaks"
    ULTIMATE = "ultimate"
    QUANTUM = "quantum"
    PUZZLES = "puzzles"

    @property
    def is_rating(self) -> bool:
        return self in FAMILIES or self is Ranking.PUZZLES

    @property
    def span(self) -> Span | None:
        return _CURRENT.get(self) or _PREVIOUS.get(self)

    def period(self, today: date, day: date | None = None) -> Period | None:
        """Return the one that holds `day`, if that is given."""
        if self.span is None:
            return None
        period = Period.holding(self.span, day or today)
        return period.previous if self in _PREVIOUS and day is None else period


_CURRENT = {Ranking.TODAY: Span.DAY, Ranking.WEEK: Span.WEEK, Ranking.MONTH: Span.MONTH}
_PREVIOUS = {
    Ranking.YESTERDAY: Span.DAY,
    Ranking.LAST_WEEK: Span.WEEK,
    Ranking.LAST_MONTH: Span.MONTH,
}


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    player: Player
    score: int
    played: int
    """This counts days for a total, and games for a rating."""
    sigma: float | None
    tie_break: TieBreak | None = None
    """It is given only where another player has the same score."""

    @property
    def earns_medal(self) -> bool:
        """A score of 0 wins nothing, and nor does a rating that has yet to settle."""
        return self.rank <= PODIUM and self.score > 0 and not is_provisional(self.sigma or 0)


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    """Pages count from 0."""
    players: int
    standings: list[Standing]
    own: Standing | None

    @property
    def count(self) -> int:
        return max(1, ceil(self.players / PAGE_SIZE))

    @property
    def podium(self) -> list[Standing]:
        """Return the podium, which only the first page can give."""
        return [each for each in self.standings if each.earns_medal]


@dataclass(frozen=True, slots=True)
class Leaderboard:
    ranking: Ranking
    family: str
    today: date
    period: Period | None
    page: Page
    can_join: bool
    """This is True if the viewer is off this leaderboard, and playing now would put them on it."""
