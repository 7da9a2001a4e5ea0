"""The hooks that a mode may fill in."""

from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from bot.model.game import Game
from bot.model.seat import Player
from bot.play.services import Services
from bot.rules import Move
from bot.store.database import Transaction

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
        """Asked only of a mode in which the computer has a side."""
        raise NotImplementedError

    async def judged(self) -> G:
        """Return the game, as the mode finds it after a player's move."""
        return self.game

    async def after_reply(self) -> G:
        """Return the game once the computer has moved."""
        return self.game.after_move(await self.computer_move(), self.services.now())

    async def hint(self) -> Move:
        """Asked only of a mode that has hints."""
        raise NotImplementedError

    async def record_hint(self, sql: Transaction) -> None:
        """This runs in the transaction that marks the game as assisted."""

    async def enter(self, sql: Transaction, server_id: int, player: Player) -> None:
        """A private game is being opened in this server, which need not be its first."""

    async def closing_in(self, server_id: int) -> datetime | None:
        """Return when the game stops counting in that server, if that is before its deadline."""
        return None

    async def record_ending(self, sql: Transaction) -> None:
        """This runs in the transaction that ends the game."""

    async def aftermath(self, server_id: int) -> object:
        """Return what the last board adds to the result, for a reader in that server."""
        return None

    async def require_open_to(self, player_id: int, channel_id: int) -> None:
        """Refuse unless this member may study the finished game from that channel."""
        self.game.require_visible(player_id, channel_id)
