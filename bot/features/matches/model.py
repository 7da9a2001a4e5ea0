"""Describes a match between two members, a challenge to one, and the manners that limit those."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import ClassVar

from bot.features.matches import refusals
from bot.game.model.clock import Allowance, Pace
from bot.game.model.days import DAY, HOUR
from bot.game.model.game import Columns, Game
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.rules import Side
from bot.storage.jobs import JobKind, Lane

PENDING_CHALLENGES = 5
CHALLENGES_AN_HOUR = 60
UNANSWERED_CHALLENGES_A_DAY = 3
"""This counts those sent to one person."""
RATED_GAMES_A_DAY = 3
"""This counts those between the same two people."""
_SHORT_LIFETIMES = {
    Pace.BLITZ: timedelta(minutes=5),
    Pace.LIVE: timedelta(minutes=10),
    Pace.HOUR: 3 * HOUR,
}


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
    pings_players = is_guarded = True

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


class ChallengeJob(JobKind):
    CHALLENGE = "challenge", Lane.POSTS
    CHALLENGE_EXPIRY = "challenge-expiry"


class ChallengeState(StrEnum):
    PENDING = "pending"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True, kw_only=True)
class Challenge:
    id: str
    server_id: int
    channel_id: int
    challenger: Player
    target: Player | None
    """There is none if anyone may accept."""
    variant: str
    side: Side | None
    """This is the challenger's side, or None for a coin toss."""
    pace: Pace
    random_sides: bool
    """A coin chose the sides, of this match or of the first that it follows."""
    rated: bool
    created_at: datetime
    expires_at: datetime
    """Once it is answered or withdrawn, this is when that was."""
    is_token_only: bool = False
    rematch_of: str | None = None
    message_id: int | None = None
    state: ChallengeState = ChallengeState.PENDING
    game_id: str | None = None

    @property
    def is_pending(self) -> bool:
        return self.state is ChallengeState.PENDING

    def require_target(self, player_id: int) -> None:
        if self.target and self.target.id != player_id:
            raise Refusal(refusals.CHALLENGE_FOR_ANOTHER)


def lifetime(pace: Pace) -> timedelta:
    """The quicker the game, the sooner its challenger can be expected to have left."""
    return _SHORT_LIFETIMES.get(pace, DAY)


def check_manners(challenge: Challenge, earlier: Sequence[Challenge]) -> bool:
    """Refuse a challenge that would pester. Returns whether it may ping."""
    now = challenge.created_at
    pending = [c for c in earlier if c.is_pending and c.expires_at > now]
    if len(pending) >= PENDING_CHALLENGES:
        raise Refusal(refusals.too_many_pending, count=len(pending))
    if sum(c.created_at > now - HOUR for c in earlier) >= CHALLENGES_AN_HOUR:
        raise Refusal(refusals.too_many_in_an_hour, count=CHALLENGES_AN_HOUR)
    if challenge.target is None:
        if any(c.target is None and c.channel_id == challenge.channel_id for c in pending):
            raise Refusal(refusals.OPEN_CHALLENGE_HERE)
        return False
    unanswered: list[Challenge] = []
    for each in earlier:
        if each.target and each.target.id == challenge.target.id:
            unanswered = [] if each.state is ChallengeState.ACCEPTED else [*unanswered, each]
    if any(each in pending for each in unanswered):
        raise Refusal(refusals.ALREADY_CHALLENGED)
    if any(c.state is ChallengeState.DECLINED and c.expires_at > now - HOUR for c in unanswered):
        raise Refusal(refusals.DECLINED_LATELY)
    today = sum(each.created_at >= now - DAY for each in unanswered)
    if today >= UNANSWERED_CHALLENGES_A_DAY:
        raise Refusal(refusals.too_many_unanswered, count=today)
    return not any(each.created_at > now - HOUR for each in unanswered)
