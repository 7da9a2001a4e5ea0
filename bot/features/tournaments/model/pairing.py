"""Describes a match in a tournament."""

from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from bot.features.matches.model.match import Match
from bot.game.model.game import Columns, Ending
from bot.game.model.seat import Player
from bot.rules import Side

_MOVES_OF_A_REAL_GAME = {"ultimate": 5, "quantum": 2}
"""Each side must have made this many."""


@dataclass(frozen=True, kw_only=True)
class Pairing(Match):
    mode = "pairing"
    columns: ClassVar[Columns] = {**Match.columns, "tournament_id": str}
    # Discord allows a server about 1,000 active threads.
    archived_after = timedelta(minutes=5)

    tournament_id: str

    @property
    def would_abort(self) -> bool:
        """It never would, or resigning at once would be a way to choose one's opponents."""
        return False

    @property
    def allows_taking_back(self) -> bool:
        return False

    @property
    def longest_wait(self) -> timedelta:
        """The whole tournament waits for its last game."""
        return self.allowance.whole

    @property
    def is_early(self) -> bool:
        """Tell whether so little has been played that a result could have been arranged."""
        return self.position.move_number < 2 * _MOVES_OF_A_REAL_GAME[self.position.family]

    @property
    def is_early_forfeit(self) -> bool:
        """Tell whether it was resigned or lost on time while early, even before a first move."""
        return self.is_early and self.ending in (Ending.RESIGNED, Ending.TIMED_OUT)

    @property
    def to_be_paused(self) -> list[Player]:
        """Return whoever gave it up early. With no board both, or they would be paired for ever."""
        if self.is_early_forfeit:
            return [each for each in self.people if self.side_of(each.id) is not self.winner]
        if self.ending is not Ending.ABORTED or self.both_have_moved:
            return []
        late = self.position.turn and self.player(self.position.turn)
        return [each for each in self.people if each == late or self.board.message_id is None]


@dataclass(frozen=True, kw_only=True)
class LeagueGame(Pairing):
    mode = "league-game"
    archived_after = Match.archived_after

    @property
    def is_early(self) -> bool:
        """No game is, as two players meet only twice however soon their games end."""
        return False

    @property
    def no_show(self) -> Side | None:
        """Return the side that lost on time without moving, if one did."""
        loser = self.winner.other if self.winner and self.ending is Ending.TIMED_OUT else None
        return None if loser in self.position.movers else loser
