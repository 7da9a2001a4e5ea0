"""What any place can do with a game's board."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import discord

from bot.chat.delivery.messenger import Messenger
from bot.chat.post import Post
from bot.model.game import Game
from bot.model.location import Location


@dataclass
class Place(ABC):
    """Made for one showing. Each method may raise Undelivered."""

    via: Messenger
    game: Game
    tapped: discord.Message | None
    """The board that a player has just used."""

    @staticmethod
    @abstractmethod
    def holds(game: Game) -> bool: ...

    @property
    def server_id(self) -> int:
        """Return where the board is seen."""
        return self.game.server_id

    async def tidy(self) -> Game:
        """Leave no stray board looking live. Returns the game, located at the one that stays."""
        return self.game

    @abstractmethod
    async def show(self, post: Post, *, afresh: bool) -> Location:
        """Return where the board now is. `afresh` asks for a new one below the chat."""
