"""Describes one player's results, as /stats shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from bot.features.league.model.periods import Period
from bot.features.team.model import TeamRecord
from bot.game.model.ratings import Rating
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
