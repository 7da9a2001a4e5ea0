"""Lists what a mode may do in its own way as its games are played."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.game.model.game import Game
from bot.game.model.location import Location
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.rules import Move
from bot.storage.database import Transaction

G = TypeVar("G", bound=Game)


@dataclass(frozen=True)
class ModePlay(Generic[G]):
    services: Services
    game: G

    @property
    def search_ms(self) -> int:
        """Return how long the computer usually searches.

        With 0, its reply joins the move's commit.
        """
        return 0

    async def computer_move(self) -> Move:
        """Choose a reply. This is asked only of a mode in which the computer has a side."""
        raise NotImplementedError

    async def judged(self) -> G:
        """Return the game, as the mode finds it after a player's move."""
        return self.game

    async def after_reply(self) -> G:
        """Return the game once the computer has moved."""
        return self.game.after_move(await self.computer_move(), self.services.now())

    async def out_of_time(self, sql: Transaction) -> G:
        """Return the game once its clock has run out. It is stored in the same transaction."""
        return self.game.out_of_time(self.services.now())

    async def for_showing(self) -> G:
        """Return the game with anything else that its board shows."""
        return self.game

    async def enter(self, sql: Transaction, server_id: int, player: Player) -> None:
        """A private game is being opened in this server, which need not be its first."""

    async def for_study(self, player_id: int, here: Location) -> G:
        """Return the finished game as this member may study it from there, or refuse."""
        self.game.require_visible(player_id, here.channel_id)
        return self.game.seen_from(self.game.board_of(player_id, here.channel_id))


PLAYS: dict[type[Game], type[ModePlay[Any]]] = {}
"""The features fill this in."""


def mode_of(services: Services, game: G) -> ModePlay[G]:
    return PLAYS[type(game)](services, game)
