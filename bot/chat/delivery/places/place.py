"""Says what any place can do with a game's board."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import discord

from bot.chat.delivery.messenger import Messenger
from bot.chat.post import Post
from bot.game.model.game import Game
from bot.game.model.location import Board


@dataclass
class Place(ABC):
    """A place is made for one showing. Each method may raise Undelivered."""

    via: Messenger
    game: Game
    board: Board
    tapped: discord.Message | None
    """A player has just used this message."""

    @property
    def key(self) -> str:
        return self.game.key_of(self.board)

    @staticmethod
    @abstractmethod
    def holds(game: Game, board: Board) -> bool: ...

    @property
    def server_id(self) -> int:
        """Return where the board is seen."""
        return self.board.server_id

    async def tidy(self) -> Board:
        """Leave no stray board looking live. Return the one that stays."""
        return self.board

    async def clear_away(self) -> None:
        """Delete the board for good."""
        if self.board.message_id:
            await self.via.delete(self.board.channel_id, self.board.message_id)

    @abstractmethod
    async def show(self, post: Post, *, afresh: bool) -> Board:
        """Return where the board now is. `afresh` asks for a new one below the chat."""
