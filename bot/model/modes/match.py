"""A game between two members, on a clock."""

from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from bot.model.clock import Allowance, Pace
from bot.model.game import Columns, Game
from bot.rules import Side


@dataclass(frozen=True, kw_only=True)
class Match(Game):
    mode = "match"
    columns: ClassVar[Columns] = {
        "pace": Pace,
        "random_sides": bool,
        "rated": bool,
        "draw_offer_side": Side,
        "draw_offer_move": int,
    }
    pings_players = True

    pace: Pace
    random_sides: bool = False
    rated: bool = False
    draw_offer_side: Side | None = None
    draw_offer_move: int | None = None
    """The latest offer of a draw was made after this many moves."""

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
        """Return the side whose offer stands, as it does until the other side moves."""
        side = self.draw_offer_side
        if side is None or self.ending:
            return None
        return None if side.other in self.position.movers[self.draw_offer_move :] else side

    @property
    def time_for_board(self) -> timedelta:
        return timedelta() if self.pace is Pace.BLITZ else super().time_for_board

    def may_repost(self, player_id: int) -> bool:
        """In blitz, reposting would be a way to keep the pad from under an opponent's finger."""
        is_waiting = self.side_of(player_id) is not self.turn and not self.is_turn_unshown
        return super().may_repost(player_id) and not (self.pace is Pace.BLITZ and is_waiting)
