"""What `play` hands back for a board to be shown from."""

from asyncio import Future
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.model.game import Game
from bot.model.location import Board
from bot.rules import Move, Position, Square

Note = Callable[[], str]
"""Worded only when it is shown, in the language of whoever will read it."""


class Update(NamedTuple):
    """A game to show now, and again once the computer has replied."""

    game: Game
    thinking: Future[None] | None = None
    """Done when the reply is stored."""


@dataclass(frozen=True, slots=True)
class BoardView:
    game: Game
    """It has the clock that it will have once this is shown."""
    board: Board
    aftermath: object = None
    """What its ending led to, in the form that its mode gives."""
    is_for_newcomer: bool = False
    """The player to move has never played this family of games."""
    closes_here_at: datetime | None = None
    """It stops counting in the reader's server then, if that is before its own deadline."""
    starts_turn: bool = False
    """The turn's time runs from when this is shown."""
    owes_ping: bool = False
    ping_restarts_clock: bool = False
    """The clock is stopped, and starts again with that ping."""


@dataclass(frozen=True, slots=True)
class Draft:
    """What is shown on one revision of a board without being part of the game."""

    revision: int
    selected: Square | None = None
    hint: Move | None = None
    note: Note | None = None
    asks_about_hint: bool = False
    """In place of the pad, the player is asked whether a hint is worth its price."""


@dataclass(frozen=True, slots=True)
class WinningLine:
    """Holds a puzzle's solution, from where its solver went wrong."""

    game: Game
    given_moves: int
    finished: Position
