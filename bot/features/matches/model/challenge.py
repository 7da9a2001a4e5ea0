"""Describes a challenge to a match, and the manners that limit those."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from math import inf

from bot.features.matches import refusals
from bot.features.matches.model.match import Terms
from bot.game.model.days import DAY, HOUR
from bot.game.model.location import Board, Location
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.rules import Side
from bot.storage.jobs import JobKind, Lane

PENDING_CHALLENGES = 5
CHALLENGES_AN_HOUR = 60
UNANSWERED_CHALLENGES_A_DAY = 3
"""This counts those sent to one person."""
DECLINES_THAT_SILENCE, SILENCE = 3, 7 * DAY
"""After so many of their challenges are declined, a member cannot ping that person for so long."""
STILL_THERE = timedelta(minutes=1)
"""At a quick pace, whoever has waited longer is asked if they are ready, and has as long to say."""
REACHES, BETWEEN_LOOKS = (200, 400, 800, inf), timedelta(seconds=15)
"""Each look for an opponent anywhere allows a greater difference of rating."""


class ChallengeJob(JobKind):
    CHALLENGE = "challenge", Lane.POSTS
    CHALLENGE_EXPIRY = "challenge-expiry"
    LOOK = "look", Lane.PAIRINGS
    """Looks for an opponent anywhere. Its revision counts the earlier looks."""
    ASK = "ask-ready", Lane.LIVE
    """Pings a challenger to say that they are ready."""


class ChallengeState(StrEnum):
    PENDING = "pending"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Wait:
    """This is what a challenge needs in order to look for an opponent anywhere."""

    rating: float
    guest_of: int | None
    wants_thread: bool
    seen_at: datetime
    """The challenger was last known to be there then."""
    is_asked: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Challenge:
    id: str
    server_id: int
    channel_id: int
    challenger: Player
    target: Player | None
    """There is none if anyone may accept."""
    terms: Terms
    side: Side | None
    """This is the challenger's side, or None for a coin toss."""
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
    wait: Wait | None = None

    @property
    def is_pending(self) -> bool:
        return self.state is ChallengeState.PENDING

    def is_met_by(self, terms: Terms, side: Side | None) -> bool:
        """A coin toss meets only another, as a chosen side would leave it unrated."""
        return self.target is None and self.terms == terms and self.side is (side and side.other)

    def must_confirm(self, now: datetime) -> bool:
        is_quick = self.terms.pace.allowance.is_fast
        return bool(self.wait and is_quick and now - self.wait.seen_at > STILL_THERE)

    def own_board(self, side: Side) -> Board:
        """Return the challenger's board in a game with a stranger, which this message leads to."""
        assert self.wait
        board = Board.at(Location(self.server_id, self.channel_id, self.wait.guest_of))
        return replace(board, side=side, wants_thread=self.wait.wants_thread).following(
            self.message_id
        )

    def require_target(self, player_id: int) -> None:
        if self.target and self.target.id != player_id:
            raise Refusal(refusals.CHALLENGE_FOR_ANOTHER)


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
