"""Describes a member who has joined a tournament, and ranks those of an arena."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from bot.game.model.seat import Player

WIN_POINTS, DRAW_POINTS = 2, 1
TIME_TO_LEAVE = timedelta(seconds=10)
"""Nobody is paired for this long after a game, so that stopping never costs a loss."""


class Absence(StrEnum):
    """Says why an entrant is not being paired. Joining again ends any of them."""

    NOT_READY = "not-ready"
    PAUSED = "paused"
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class Entrant:
    player: Player
    free_since: datetime
    """Just after a game, this is yet to come."""
    absence: Absence | None = None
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
