"""A seat is whoever plays one side of a game: a member, the computer, or a team."""

from dataclasses import dataclass

from bot.rules import Side
from bot.rules.levels import Level

FORGOTTEN = 0
"""Stands in for the id of a player who has erased their data."""


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str = ""


@dataclass(frozen=True, slots=True)
class Stranger(Player):
    """This player is never named or mentioned. `Game.seen_from` makes one of them known."""


@dataclass(frozen=True, slots=True)
class Computer:
    level: Level


@dataclass(frozen=True, slots=True)
class Team:
    """Anyone in the game's channel may join it."""


Seat = Player | Computer | Team


def seated(side: Side, seat: Seat, opponent: Seat) -> tuple[Seat, Seat]:
    """Return X's seat and then O's, with `seat` playing that side."""
    return (seat, opponent) if side is Side.X else (opponent, seat)
