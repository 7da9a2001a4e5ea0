"""Describes a team game and its rounds. A round is the vote on one move, or on one collapse."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import ClassVar, NamedTuple, Self

from bot.features.team.refusals import ROUND_IS_OVER
from bot.game.model import refusals
from bot.game.model.clock import Allowance, Pace
from bot.game.model.game import Columns, Ending, Game
from bot.game.model.refusals import OutOfDate
from bot.game.model.seat import Computer, Player
from bot.game.model.urgency import Urgency
from bot.rules import Move, Position, Side
from bot.rules.levels import Level, level_above
from bot.storage.jobs import JobKind, Lane

PACES = Pace.BLITZ, Pace.LIVE, Pace.HOUR, Pace.DAY
BETWEEN_REDRAWS = timedelta(seconds=2)
MOST_PINGED = 80
"""One message has room for this many mentions."""
_LEAST_SHARE = 1 / 5
_IDLE_LIMIT = Allowance.of(timedelta(days=7))


class TeamJob(JobKind):
    TALLY = "tally", Lane.LIVE
    """Redraws a board with the latest votes."""
    CALL = "call", Lane.POSTS
    """Pings those who asked to be told of a new round."""
    JUDGE = "judge", Lane.BULK
    """Finds the moves that master prefers in a finished game."""


class RoundStage(StrEnum):
    WAITING = "waiting"
    """Nobody has voted, so the round's time has not started."""
    VOTING = "voting"
    COMPLETE = "complete"
    """Everyone from this side's last round has voted, so this one has been cut short."""


class Count(NamedTuple):
    move: Move
    votes: int


class Voter(NamedTuple):
    player: Player
    side: Side
    votes: int
    best_votes: int
    """This many were for the move that master prefers."""


class TeamRecord(NamedTuple):
    """These are the team games of one member in one server."""

    wins: int
    draws: int
    losses: int


def tally_of(votes: Sequence[Move]) -> list[Count]:
    """Count votes that are in the order of their casting. The move to be played comes first."""
    counts, reached_at = Counter(votes), {move: at for at, move in enumerate(votes)}
    ranked = sorted(counts, key=lambda move: (-counts[move], reached_at[move]))
    return [Count(move, counts[move]) for move in ranked]


@dataclass(frozen=True, kw_only=True)
class TeamGame(Game):
    mode = "team"
    columns: ClassVar[Columns] = {"pace": Pace, "stage": RoundStage, "assisted": bool}

    pace: Pace
    stage: RoundStage = RoundStage.WAITING
    assisted: bool = False
    """The engine's gate made the computer play a move below its level."""
    tally: Sequence[Count] = ()
    """This and the next three are filled in only when its board is shown."""
    voters: Sequence[Voter] = ()
    is_judged: bool = False
    highest_beaten: Level | None = None

    @property
    def level(self) -> Level | None:
        """There is none if two teams play each other."""
        return next((seat.level for seat in self.seats if isinstance(seat, Computer)), None)

    @property
    def next_level(self) -> Level | None:
        """Return the level of the game that follows: the one above after a win."""
        has_won = self.level and self.winner and not self.is_computer(self.winner)
        above = has_won and self.level and level_above(self.position.family, self.level)
        return above or self.level

    @property
    def round(self) -> int:
        return len(self.position.moves)

    @property
    def last_round(self) -> int | None:
        """Return the last one of the side to move, if it has had one."""
        own = [number for number, side in enumerate(self.position.movers) if side is self.turn]
        return own[-1] if own else None

    @property
    def offers_pings(self) -> bool:
        return not self.pace.allowance.is_fast

    @property
    def allowance(self) -> Allowance:
        return _IDLE_LIMIT if self.stage is RoundStage.WAITING else self.pace.allowance

    @property
    def lane(self) -> Lane:
        return Lane.LIVE if self.allowance.is_fast else Lane.POSTS

    @property
    def is_guarded(self) -> bool:
        return not self.computer_to_move

    @property
    def shows_countdown(self) -> bool:
        return self.stage is not RoundStage.WAITING

    @property
    def needs_engine(self) -> bool:
        return self.computer_to_move and bool(self.level and self.level.is_above(Level.MEDIUM))

    def urgency(self, now: datetime) -> Urgency:
        return Urgency.CLOCK if self.pace.allowance.is_fast else super().urgency(now)

    def may_repost(self, player_id: int) -> bool:
        return not self.ending

    def is_turn_of(self, player_id: int) -> bool:
        return self.turn is not None and not self.computer_to_move

    def half_move_key(self, player_id: int) -> tuple[str, int]:
        return f"{self.id} {player_id}", self.revision

    def require_turn(self, player_id: int, revision: int | None = None) -> Side:
        """Anyone may vote, as far as the game itself knows."""
        if self.turn is None:
            raise OutOfDate(refusals.GAME_OVER)
        if revision not in (None, self.revision):
            raise OutOfDate(ROUND_IS_OVER)
        if self.computer_to_move:
            raise OutOfDate(refusals.COMPUTER_THINKING)
        return self.turn

    def at_position(self, position: Position, now: datetime) -> Self:
        """Even after a collapse, what follows is a round of its own."""
        moved = super().at_position(position, now)
        return replace(moved, turn_revision=moved.revision).at_stage(RoundStage.WAITING, now)

    def at_stage(self, stage: RoundStage, now: datetime) -> Self:
        if stage is not RoundStage.COMPLETE:
            return replace(self, stage=stage).with_fresh_clock(now)
        assert self.clock
        spare = min(self.pace.allowance.whole * (1 - _LEAST_SHARE), self.clock.time_left(now))
        return replace(self, stage=stage, clock=self.clock.postponed(-max(spare, timedelta())))

    def out_of_time(self, now: datetime) -> Self:
        return self.ended(Ending.EXPIRED, None, now)
