"""A match in a tournament."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from bot.model.game import Ending
from bot.model.modes.match import Match
from bot.model.player import Player


@dataclass(frozen=True, kw_only=True)
class Pairing(Match):
    mode = "pairing"
    # Discord takes about one message a second in a channel, and about 1,000 threads in a server.
    leaves_summary = False
    archived_after = timedelta(minutes=5)

    tournament_id: str

    @property
    def would_abort(self) -> bool:
        """Or resigning at once would be a way to choose one's opponents."""
        return False

    @property
    def longest_wait(self) -> timedelta:
        """The whole tournament waits for its last game."""
        return self.allowance.whole

    @property
    def absent(self) -> list[Player]:
        """Whoever missed their first move. With no board both, or they would be paired for ever."""
        if self.ending is not Ending.ABORTED or self.both_have_moved:
            return []
        late = self.position.turn and self.player(self.position.turn)
        return [each for each in self.people if each == late or self.location.board_id is None]

    def out_of_time(self, now: datetime) -> Self:
        return super().out_of_time(now) if self.both_have_moved else self.aborted(now)
