"""Shows a board in a chat that the bot is not in, through the tokens of interactions there."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.delivery import languages
from bot.chat.delivery.interaction_token import InteractionToken
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.places.channel import Channel
from bot.chat.delivery.requests import OutOfReach, Undelivered
from bot.chat.post import Post
from bot.chat.words.permissions import OPPONENT_NOT_SHOWN
from bot.game.model.game import Game
from bot.game.model.location import Board
from bot.language import speaking


@dataclass
class TokenOnly(Channel):
    def __post_init__(self) -> None:
        self.via = _Guest(self.via, self.game, self.key)

    @staticmethod
    def holds(game: Game, board: Board) -> bool:
        return board.is_token_only


class _Guest(Messenger):
    """Uses the token of whoever asked, or else the one that last showed the game's board."""

    def __init__(self, asker: Messenger, game: Game, key: str) -> None:
        super().__init__(asker.client)
        self.token, self.tapped_id = asker.token, asker.tapped_id
        self._asker, self._game, self._key = asker, game, key
        held = self.client.tokens.get(key)
        self._tokens = [token for token in (asker.token, held) if token and token.is_alive]

    async def acknowledge(self) -> None:
        await self._asker.acknowledge()

    async def send(
        self, channel_id: int, post: Post, *, once: str | None = None, replacing: int | None = None
    ) -> int:
        for token in self._tokens:
            if token.interaction.channel_id == channel_id and token.can_send_as_guest:
                message_id = await token.send(post, private=False)
                if not (token.is_forced_private and self._game.pings_players):
                    self.client.tokens.hold(self._key, token)
                    return message_id
                with suppress(Undelivered), speaking(await languages.of_asker(token.interaction)):
                    await token.edit(message_id, Post(OPPONENT_NOT_SHOWN()))
        raise OutOfReach

    async def edit(self, channel_id: int, message_id: int, post: Post) -> None:
        token = self._reaching(message_id)
        await token.edit(message_id, post)
        self.client.tokens.hold(self._key, token)

    async def retire(self, channel_id: int, message_id: int, text: str) -> None:
        await self._reaching(message_id).retire(message_id, text)

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._reaching(message_id).delete(message_id)

    async def recent_messages(self, channel_id: int) -> list[discord.Message]:
        return []

    async def count_talk(self, channel_id: int, message_id: int) -> None:
        return None

    def _reaching(self, message_id: int) -> InteractionToken:
        for token in self._tokens:
            if token.reaches(message_id):
                return token
        raise OutOfReach
