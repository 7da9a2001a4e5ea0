"""Shows a board in a chat that the bot is not in, through the tokens of interactions there."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import discord

from bot.chat.delivery import languages
from bot.chat.delivery.interaction_token import InteractionToken
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.places.channel import Channel
from bot.chat.delivery.requests import OutOfReach, Undelivered
from bot.chat.post import Post
from bot.chat.words.permissions import OPPONENT_NOT_SHOWN
from bot.game.model.game import Game
from bot.game.model.location import Board, Location
from bot.language import speaking


@dataclass
class TokenOnly(Channel):
    def __post_init__(self) -> None:
        owner = self.board.side and self.game.player(self.board.side)
        keys = [self.key, seat_key(self.board, owner.id)] if owner else [self.key]
        self.via = Guest(self.via, keys, is_for_others=self.game.pings_players)

    @staticmethod
    def holds(game: Game, board: Board) -> bool:
        return board.is_token_only


def seat_key(here: Location, player_id: int) -> str:
    """A game that another player begins has no token yet, and takes the one under this name."""
    return f"{here.channel_id} {player_id}"


class Guest(Messenger):
    """Uses the token of whoever asked, or else one that is held under those keys."""

    def __init__(self, asker: Messenger, keys: Sequence[str], *, is_for_others: bool) -> None:
        super().__init__(asker.client)
        self.token, self.tapped_id = asker.token, asker.tapped_id
        self._asker, self._keys, self._is_for_others = asker, keys, is_for_others
        tokens = dict.fromkeys((asker.token, *map(self.client.tokens.get, keys)))
        self._tokens = [token for token in tokens if token and token.is_alive]

    async def acknowledge(self) -> None:
        await self._asker.acknowledge()

    async def send(
        self, channel_id: int, post: Post, *, once: str | None = None, replacing: int | None = None
    ) -> int:
        for token in self._tokens:
            if token.interaction.channel_id == channel_id and token.can_send_as_guest:
                message_id = await token.send(post, private=False)
                if not (token.is_forced_private and self._is_for_others):
                    self._hold(token)
                    return message_id
                with suppress(Undelivered), speaking(await languages.of_asker(token.interaction)):
                    await token.edit(message_id, Post(OPPONENT_NOT_SHOWN()))
        raise OutOfReach

    async def edit(self, channel_id: int, message_id: int, post: Post) -> None:
        token = self._reaching(message_id)
        await token.edit(message_id, post)
        self._hold(token)

    async def retire(self, channel_id: int, message_id: int, text: str) -> None:
        await self._reaching(message_id).retire(message_id, text)

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._reaching(message_id).delete(message_id)

    async def sent_since(self, channel_id: int, since: datetime) -> list[discord.Message]:
        return []

    async def recent_messages(self, channel_id: int) -> list[discord.Message]:
        return []

    async def count_talk(self, channel_id: int, message_id: int) -> None:
        return None

    def _hold(self, token: InteractionToken) -> None:
        for key in self._keys:
            self.client.tokens.hold(key, token)

    def _reaching(self, message_id: int) -> InteractionToken:
        for token in self._tokens:
            if token.reaches(message_id):
                return token
        raise OutOfReach
