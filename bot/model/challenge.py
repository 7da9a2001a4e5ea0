"""An offer of a match, and the manners that limit them. A request for a rematch is one too."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from bot.model import limits
from bot.model.clock import Pace
from bot.model.days import DAY, HOUR
from bot.model.refusals import Refusal, Why
from bot.model.seat import Player
from bot.rules import Side

_SHORT_LIFETIMES = {
    Pace.BLITZ: timedelta(minutes=5),
    Pace.LIVE: timedelta(minutes=10),
    Pace.HOUR: 3 * HOUR,
}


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
    """The challenger's, or None for a coin toss."""
    pace: Pace
    random_sides: bool
    """Whether a coin chose the sides, of this match or of the first that it follows."""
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
            raise Refusal(Why.CHALLENGE_FOR_ANOTHER)


def lifetime(pace: Pace) -> timedelta:
    """The quicker the game, the sooner its challenger can be expected to have left."""
    return _SHORT_LIFETIMES.get(pace, DAY)


def check_manners(challenge: Challenge, earlier: Sequence[Challenge]) -> bool:
    """Refuse a challenge that would pester. Returns whether it may ping."""
    now = challenge.created_at
    pending = [c for c in earlier if c.is_pending and c.expires_at > now]
    if len(pending) >= limits.PENDING_CHALLENGES:
        raise Refusal(Why.TOO_MANY_PENDING, count=len(pending))
    if sum(c.created_at > now - HOUR for c in earlier) >= limits.CHALLENGES_AN_HOUR:
        raise Refusal(Why.TOO_MANY_IN_AN_HOUR, count=limits.CHALLENGES_AN_HOUR)
    if challenge.target is None:
        if any(c.target is None and c.channel_id == challenge.channel_id for c in pending):
            raise Refusal(Why.OPEN_CHALLENGE_HERE)
        return False
    unanswered: list[Challenge] = []
    for each in earlier:
        if each.target and each.target.id == challenge.target.id:
            unanswered = [] if each.state is ChallengeState.ACCEPTED else [*unanswered, each]
    if any(each in pending for each in unanswered):
        raise Refusal(Why.ALREADY_CHALLENGED)
    if any(c.state is ChallengeState.DECLINED and c.expires_at > now - HOUR for c in unanswered):
        raise Refusal(Why.DECLINED_LATELY)
    today = sum(each.created_at >= now - DAY for each in unanswered)
    if today >= limits.UNANSWERED_CHALLENGES_A_DAY:
        raise Refusal(Why.TOO_MANY_UNANSWERED, count=today)
    return not any(each.created_at > now - HOUR for each in unanswered)
