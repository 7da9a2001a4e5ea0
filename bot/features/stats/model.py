"""Describes one player's results, as /stats shows them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.features.league.model.periods import Period
from bot.features.team.model import TeamRecord
from bot.game.model.ratings import Rating
from bot.rules import Side
from bot.rules.levels import Level


class Scope(Enum):
    """Says where matches are counted. Dailies and games against the computer count everywhere."""

    THIS_SERVER = auto()
    EVERY_SERVER = auto()
    """These are one's own results, in a direct message."""
    ELSEWHERE = auto()
    """These are another's, in a direct message, who may play in servers that the caller is not in.
    """


@dataclass(frozen=True, slots=True)
class Tally:
    family: str
    level: Level | None
    """There is none for matches between people."""
    wins: int
    draws: int
    losses: int
    best_score: int | None


class Subject(StrEnum):
    """Says what a chart is of."""

    MATCHES = "matches"
    DAILY = "daily"
    STRANGERS = "strangers"
    PUZZLES = "puzzles"


class Chart(NamedTuple):
    subject: Subject
    family: str


@dataclass(frozen=True, slots=True)
class DailyStats:
    played: int
    best: int
    streak: int
    longest_streak: int
    recent: list[tuple[date, int | None]]
    titles: list[Period]
    """These are the weeks and months won in this server, oldest first."""


@dataclass(frozen=True, slots=True)
class Stats:
    """Each mapping is by family, and leaves out those with nothing to show."""

    scope: Scope
    tallies: list[Tally]
    ratings: dict[str, Rating]
    against_caller: list[Tally]
    dailies: dict[str, DailyStats]
    puzzle_ratings: dict[str, Rating]
    team_games: TeamRecord
    stranger_ratings: dict[str, Rating]
    """Only their owner sees these, as they would tell an opponent whom they had played."""
    honours: Sequence[str] = ()
    by_side: Mapping[tuple[str, Side], Tally] = field(default_factory=dict)

    @property
    def charts(self) -> list[Chart]:
        """Return those that have something to show, with the one to show first at the front."""
        played = {
            family: count
            for family, daily in self.dailies.items()
            if (count := sum(score is not None for _, score in daily.recent))
        }
        families = {
            Subject.MATCHES: sorted(self.ratings, key=lambda each: -self.ratings[each].games),
            Subject.DAILY: sorted(played, key=lambda each: -played[each]),
            Subject.STRANGERS: [*self.stranger_ratings],
            Subject.PUZZLES: [*self.puzzle_ratings],
        }
        return [Chart(subject, family) for subject in Subject for family in families[subject]]
