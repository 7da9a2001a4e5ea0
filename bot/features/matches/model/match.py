"""Describes a match between two members, and its place in a series."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import islice
from typing import ClassVar, NamedTuple, Self

from bot.game.model.clock import Allowance, Pace
from bot.game.model.days import DAY, HOUR
from bot.game.model.game import Columns, Ending, Game
from bot.game.model.ratings import for_strangers
from bot.rules import Side, history
from bot.storage.jobs import JobKind, Lane

RATED_GAMES_A_DAY = 3
"""This counts those between the same two people."""
SERIES_LENGTHS = 1, 2, 4, 6
_SHORT_LIFETIMES = {
    Pace.BLITZ: timedelta(minutes=5),
    Pace.THREE_MINUTES: timedelta(minutes=5),
    Pace.LIVE: timedelta(minutes=10),
    Pace.TEN_MINUTES: timedelta(minutes=10),
    Pace.HOUR: 3 * HOUR,
}


class MatchJob(JobKind):
    LAPSE = "lapse", Lane.POSTS
    """Ends the time in which both players can tap to go on to another game."""


class Terms(NamedTuple):
    variant: str
    pace: Pace
    games: int = 1

    @property
    def lifetime(self) -> timedelta:
        """The quicker the game, the sooner whoever offers it can be expected to have left."""
        return _SHORT_LIFETIMES.get(self.pace, DAY)


@dataclass(frozen=True, kw_only=True)
class Match(Game):
    mode = "match"
    columns: ClassVar[Columns] = {
        "pace": Pace,
        "random_sides": bool,
        "rated": bool,
        "draw_offer_side": Side,
        "draw_offer_move": int,
        "take_back_side": Side,
        "take_back_revision": int,
        "series_length": int,
        "x_halves": int,
        "o_halves": int,
        "goes_on": Side,
        "go_on_by": datetime.fromisoformat,
        "has_lapsed": bool,
    }
    pings_players = is_guarded = True

    pace: Pace
    random_sides: bool = False
    rated: bool = False
    draw_offer_side: Side | None = None
    draw_offer_move: int | None = None
    """The latest offer of a draw was made after this many moves."""
    take_back_side: Side | None = None
    take_back_revision: int | None = None
    series_length: int = 1
    x_halves: int = 0
    o_halves: int = 0
    """Its players had these half points from the earlier games of its series, or its rematches."""
    goes_on: Side | None = None
    """This side has tapped for another game, which the other must do too."""
    go_on_by: datetime | None = None
    has_lapsed: bool = False

    @property
    def terms(self) -> Terms:
        return Terms(self.position.variant, self.pace, self.series_length)

    @property
    def rated_as(self) -> str:
        return self.position.family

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
    def allows_taking_back(self) -> bool:
        return not self.rated

    @property
    def take_back_asked_by(self) -> Side | None:
        """A request stands until the next move."""
        return self.take_back_side if self.take_back_revision == self.revision else None

    @property
    def number_in_series(self) -> int:
        return (self.x_halves + self.o_halves) // 2 + 1

    @property
    def series_goes_on(self) -> bool:
        """Tell whether this game is over, and has left its series undecided."""
        games_left = self.series_length - self.number_in_series
        lead = abs(self.halves(Side.X) - self.halves(Side.O))
        has_result = self.ending is not None and self.ending.has_result
        return has_result and not self.has_lapsed and games_left > 0 and lead <= 2 * games_left

    @property
    def time_for_board(self) -> timedelta:
        return timedelta() if self._is_by_the_second else super().time_for_board

    @property
    def _is_by_the_second(self) -> bool:
        return self.pace is Pace.BLITZ or self.has_banks

    def halves(self, side: Side) -> int:
        """Return that player's running score in half points, with this game once it is over."""
        before = self.x_halves if side is Side.X else self.o_halves
        if not (self.ending and self.ending.has_result):
            return before
        return before + {side: 2, None: 1, side.other: 0}[self.winner]

    def may_repost(self, player_id: int) -> bool:
        """At speed, reposting would be a way to keep the pad from under an opponent's finger."""
        is_waiting = self.side_of(player_id) is not self.turn and not self.is_turn_unshown
        is_in_the_way = self._is_by_the_second and is_waiting and not self.has_strangers
        return super().may_repost(player_id) and not is_in_the_way

    def taken_back(self, side: Side, now: datetime) -> Self:
        """Return it as it was before that side's last move, with the turn's time to run."""
        last = max(number for number, mover in enumerate(self.position.movers) if mover is side)
        (earlier,) = islice(history(self.position), last, last + 1)
        undone = self.at_position(earlier, now).with_fresh_clock(now)
        return replace(undone, turn_revision=undone.revision, draw_offer_side=None)

    def ended(self, ending: Ending, winner: Side | None, now: datetime) -> Self:
        over = super().ended(ending, winner, now)
        return replace(over, go_on_by=now + self.terms.lifetime) if over.series_goes_on else over


@dataclass(frozen=True, kw_only=True)
class StrangerMatch(Match):
    mode = "strangers"
    has_strangers = True

    @property
    def rated_as(self) -> str:
        return for_strangers(self.position.family)
