"""A stored game: who plays it, how far it has come, and where it is shown."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from string import digits
from typing import NamedTuple

from bot.model.clock import Clock
from bot.rules import Position, Side, history

DIRECT_MESSAGES = 0
"""Stands in for a server's id."""
FORGOTTEN = 0
"""Stands in for the id of a player who has erased their data."""


class Kind(StrEnum):
    COMPUTER = "computer"
    MATCH = "match"
    DAILY = "daily"


class Ending(StrEnum):
    PLAYED_OUT = "played-out"
    RESIGNED = "resigned"
    TIMED_OUT = "timed-out"
    AGREED = "agreed"
    ABORTED = "aborted"
    EXPIRED = "expired"

    @property
    def has_result(self) -> bool:
        return self not in (Ending.ABORTED, Ending.EXPIRED)


class Pace(StrEnum):
    LIVE = "live"
    DAY = "day"
    SLOW = "slow"

    @property
    def per_move(self) -> timedelta:
        return _TIME_PER_MOVE[self]


_TIME_PER_MOVE = {
    Pace.LIVE: timedelta(minutes=5),
    Pace.DAY: timedelta(days=1),
    Pace.SLOW: timedelta(days=3),
}


def family_of(name: str) -> str:
    """A game's name without its size: `quantum4` is `quantum`."""
    return name.rstrip(digits)


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str = ""


class DrawOffer(NamedTuple):
    side: Side
    after_move: int


@dataclass(frozen=True, slots=True)
class Place:
    channel_id: int
    """Where the board is."""
    home_id: int
    """Where the summary is. The same channel, unless the game has a thread."""
    summary_id: int | None = None
    wants_thread: bool = False
    """A thread is still to be made from the summary."""
    board_id: int | None = None
    board_revision: int = -1
    """The revision at which the board's message was posted."""

    @staticmethod
    def at(channel_id: int, *, wants_thread: bool = False) -> Place:
        return Place(channel_id, channel_id, wants_thread=wants_thread)

    @property
    def has_thread(self) -> bool:
        return self.channel_id != self.home_id


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    id: str
    kind: Kind
    server_id: int
    x: Player | None
    """None is the computer."""
    o: Player | None
    position: Position
    place: Place
    started_at: datetime
    changed_at: datetime
    deadline: datetime | None
    remind_at: datetime | None = None
    stopped_at: datetime | None = None
    revision: int = 0
    turn_revision: int = 0
    """The revision at which the turn last changed hands, or the game ended."""
    level: str | None = None
    day: date | None = None
    pace: Pace | None = None
    random_sides: bool = False
    rated: bool = False
    assisted: bool = False
    draw_offer: DrawOffer | None = None
    ending: Ending | None = None
    winner: Side | None = None
    score: int | None = None
    next_game_id: str | None = None

    @property
    def family(self) -> str:
        return family_of(self.position.variant)

    @property
    def turn(self) -> Side | None:
        return None if self.ending else self.position.turn

    @property
    def clock(self) -> Clock | None:
        return Clock(self.deadline, self.remind_at, self.stopped_at) if self.deadline else None

    @property
    def is_turn_unshown(self) -> bool:
        """Edits never notify anyone, so each turn of a match, and its end, is a new message."""
        return self.kind is Kind.MATCH and self.place.board_revision < self.turn_revision

    @property
    def people(self) -> list[Player]:
        return [player for player in (self.x, self.o) if player and player.id != FORGOTTEN]

    @property
    def solo_side(self) -> Side:
        """The person's side in a game against the computer."""
        return Side.X if self.x else Side.O

    @property
    def computer_to_move(self) -> bool:
        return self.turn is not None and self.player(self.turn) is None

    @property
    def movers(self) -> list[Side | None]:
        """Who made each move."""
        return [position.turn for position in history(self.position)][:-1]

    @property
    def draw_offered_by(self) -> Side | None:
        """An offer stands until the other side moves."""
        offer = self.draw_offer
        if offer is None or self.ending or offer.side.other in self.movers[offer.after_move :]:
            return None
        return offer.side

    def player(self, side: Side) -> Player | None:
        return self.x if side is Side.X else self.o

    def side_of(self, player_id: int) -> Side | None:
        for side in Side:
            if (player := self.player(side)) and player.id == player_id:
                return side
        return None
