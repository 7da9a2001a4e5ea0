"""Describes an arena, where members come and go and are paired whenever they are free."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from bot.features.league.model.standings import PODIUM
from bot.game.model.clock import Pace
from bot.game.model.seat import Player
from bot.storage.jobs import JobKind, Lane

ENTRANTS = 256
LONGEST_TOURNAMENT_NAME = 60
WIN_POINTS, DRAW_POINTS = 2, 1
TIME_TO_LEAVE = timedelta(seconds=10)
"""Nobody is paired for this long after a game, so that stopping never costs a loss."""


class Stage(StrEnum):
    OPEN = "open"
    """It is open from its creation until its last game is over."""
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    id: str
    server_id: int
    channel_id: int
    wants_threads: bool
    name: str
    """This is a member's text, or empty."""
    variant: str
    pace: Pace
    starts_at: datetime
    ends_at: datetime
    shown_at: datetime
    """Its message was last brought up to date then."""
    stage: Stage = Stage.OPEN
    message_id: int | None = None

    def takes_entrants(self, now: datetime) -> bool:
        return self.stage is Stage.OPEN and now < self.ends_at


@dataclass(frozen=True, slots=True)
class Entrant:
    player: Player
    free_since: datetime
    """Just after a game, this is yet to come."""
    is_paused: bool = False
    wins: int = 0
    draws: int = 0
    losses: int = 0
    wins_as_o: int = 0
    extra_xs: int = 0
    """This is their games as X, less those as O."""

    @property
    def points(self) -> int:
        return WIN_POINTS * self.wins + DRAW_POINTS * self.draws

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def merit(self) -> tuple[int, ...]:
        """Points, then fewer games for them, then wins from the harder side."""
        return self.points, self.games > 0, -self.games, self.wins_as_o


def ranked(entrants: Iterable[Entrant]) -> list[tuple[int, Entrant]]:
    """Equals share a rank."""
    table: list[tuple[int, Entrant]] = []
    for place, entrant in enumerate(sorted(entrants, key=lambda e: e.merit, reverse=True), 1):
        is_tied = table and table[-1][1].merit == entrant.merit
        table.append((table[-1][0] if is_tied else place, entrant))
    return table


@dataclass(frozen=True, slots=True)
class TournamentView:
    tournament: Tournament
    table: list[tuple[int, Entrant]]
    games_under_way: int
    now: datetime

    @property
    def podium(self) -> list[tuple[int, Entrant]]:
        return [(rank, each) for rank, each in self.table if rank <= PODIUM and each.points]

    def row_of(self, player_id: int) -> tuple[int, Entrant] | None:
        return next((row for row in self.table if row[1].player.id == player_id), None)


class TournamentJob(JobKind):
    PAIRING = "pairing", Lane.PAIRINGS
    STANDINGS = "standings", Lane.POSTS
    PODIUM = "podium", Lane.POSTS
    """A tournament that is cancelled says so in place of its podium."""
    AFTER_RESTORE = "tournament-restored", Lane.POSTS
    """Finds out whether it has ended since the backup. It stands still until then."""
