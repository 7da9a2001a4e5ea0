"""Describes a tournament as it is shown."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from bot.features.league.model.standings import PODIUM
from bot.features.tournaments.model.entrant import Absence, Entrant
from bot.features.tournaments.model.round_robin import Group
from bot.features.tournaments.model.tournament import Tournament
from bot.game.model.seat import Player

GAMES_LISTED = 8


class GameUnderWay(NamedTuple):
    id: str
    x_id: int
    o_id: int
    tournament_id: str
    is_in_league: bool
    started_at: datetime
    channel_id: int
    message_id: int | None


@dataclass(frozen=True)
class TournamentView:
    tournament: Tournament
    table: list[tuple[int, Entrant]]
    """In a league, this only says who joined."""
    groups: list[Group]
    """A league has them once it has begun."""
    games: list[GameUnderWay]
    now: datetime

    @property
    def podium(self) -> list[tuple[int, Entrant]]:
        return [(rank, each) for rank, each in self.table if rank <= PODIUM and each.points]

    @property
    def asks_ready(self) -> bool:
        """Tell whether it is near enough to tap Ready, and someone still has to."""
        tournament, now = self.tournament, self.now
        is_awaited = any(each.absence is Absence.NOT_READY for _, each in self.table)
        return is_awaited and tournament.takes_as_ready(now) and tournament.takes_entrants(now)

    @property
    def leaders(self) -> list[Player]:
        """Return whoever comes first in the arena, or in any group."""
        in_arena = [each.player for rank, each in self.podium if rank == 1]
        return in_arena + [player for group in self.groups for player in group.leaders]

    @cached_property
    def players(self) -> dict[int, Player]:
        """Return those in the table by their ids, from the top down."""
        in_groups = [each.contender.player for group in self.groups for each in group.table]
        return {each.id: each for each in in_groups or (row.player for _, row in self.table)}

    @cached_property
    def top_games(self) -> list[GameUnderWay]:
        """Return a few, by how high their players stand. Each has both in the table."""
        places = {player_id: place for place, player_id in enumerate(self.players)}
        games = [each for each in self.games if {each.x_id, each.o_id} <= places.keys()]
        games.sort(key=lambda game: sorted((places[game.x_id], places[game.o_id])))
        return games[:GAMES_LISTED]

    def row_of(self, player_id: int) -> tuple[int, Entrant] | None:
        return next((row for row in self.table if row[1].player.id == player_id), None)

    def group_of(self, player_id: int) -> int:
        """Return its index, or the first group's for someone who is in none."""
        found = (n for n, each in enumerate(self.groups) if each.number_of(player_id) is not None)
        return next(found, 0)
