"""A game between two members, on a clock."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from bot.model.clock import Allowance, Pace
from bot.model.game import Game
from bot.rules import Side


class DrawOffer(NamedTuple):
    side: Side
    after_move: int


@dataclass(frozen=True, kw_only=True)
class Match(Game):
    mode = "match"
    pings_players = True

    pace: Pace
    random_sides: bool = False
    rated: bool = False
    draw_offer: DrawOffer | None = None

    @property
    def allowance(self) -> Allowance:
        return self.pace.allowance

    @property
    def both_have_moved(self) -> bool:
        return len(self.position.moves) >= 2

    @property
    def would_abort(self) -> bool:
        return not self.both_have_moved

    @property
    def draw_offered_by(self) -> Side | None:
        """An offer stands until the other side moves."""
        offer = self.draw_offer
        if offer is None or self.ending:
            return None
        return None if offer.side.other in self.position.movers[offer.after_move :] else offer.side

    @property
    def time_for_board(self) -> timedelta:
        return timedelta() if self.pace is Pace.BLITZ else super().time_for_board

    def may_repost(self, player_id: int) -> bool:
        """In blitz, reposting would be a way to keep the pad from under an opponent's finger."""
        is_waiting = self.side_of(player_id) is not self.turn and not self.is_turn_unshown
        return super().may_repost(player_id) and not (self.pace is Pace.BLITZ and is_waiting)
