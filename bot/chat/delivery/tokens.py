"""What an interaction's token can do: answer once, follow up, and change those messages."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

import discord

from bot.chat.delivery.calls import Undelivered, call
from bot.chat.delivery.fallback import or_in_words
from bot.chat.post import Post
from bot.chat.posts import pictureless
from bot.model.location import TOKEN_LIFE
from bot.text import guide, permissions

T = TypeVar("T")

_MOST_FOLLOW_UPS_AS_A_GUEST = 5


class Token:
    def __init__(self, interaction: discord.Interaction[Any], now: Callable[[], datetime]) -> None:
        self.interaction = interaction
        self.is_forced_private = False
        """Discord has shown a public message to this member alone."""
        self._now, self._expires_at = now, now() + TOKEN_LIFE
        self._original_id = interaction.message.id if interaction.message else None
        """The message that the interaction's own edit and delete act on."""
        self._follow_up_ids: set[int] = set()
        self._has_placeholder = False
        self._death: Undelivered | None = None
        self._answering = asyncio.Lock()

    @property
    def is_alive(self) -> bool:
        return self._death is None and self._now() < self._expires_at

    @property
    def can_send_as_guest(self) -> bool:
        has_room = len(self._follow_up_ids) < _MOST_FOLLOW_UPS_AS_A_GUEST
        return has_room and not self.is_forced_private

    def reaches(self, message_id: int) -> bool:
        return message_id == self._original_id or message_id in self._follow_up_ids

    async def defer(self, *, with_placeholder: bool) -> None:
        async with self._answering:
            if not self.interaction.response.is_done():
                defer = self.interaction.response.defer
                await self._call(defer, ephemeral=with_placeholder, thinking=with_placeholder)
                if with_placeholder:
                    self._has_placeholder, self._original_id = True, None

    async def send(self, post: Post, *, private: bool) -> int:
        return await self._fitted(post, partial(self._send, private=private))

    async def edit(self, message_id: int, post: Post) -> None:
        await self._fitted(post, lambda post: self._change(message_id, **post.for_editing()))

    async def retire(self, message_id: int, text: str) -> None:
        await self._change(message_id, content=text, view=None)

    async def delete(self, message_id: int) -> None:
        if message_id == self._original_id:
            await self.defer(with_placeholder=False)
            await self._call(self.interaction.delete_original_response)
        else:
            await self._call(self.interaction.followup.delete_message, message_id)

    async def _change(self, message_id: int, **changes: Any) -> None:
        interaction = self.interaction
        async with self._answering:
            if message_id != self._original_id:
                await self._call(interaction.followup.edit_message, message_id, **changes)
            elif interaction.response.is_done():
                await self._call(interaction.edit_original_response, **changes)
            else:
                await self._call(interaction.response.edit_message, **changes)

    async def _send(self, post: Post, *, private: bool) -> int:
        interaction = self.interaction
        async with self._answering:
            if not interaction.response.is_done():
                answer = interaction.response.send_message
                sent = await self._call(answer, **post.for_sending(), ephemeral=private)
                self._original_id = sent.message_id
                self.is_forced_private |= sent.is_ephemeral() and not private
                return int(sent.message_id or 0)
            if self._has_placeholder:
                # A follow-up would take the placeholder's place, and stay private like it.
                filling = (post if private else Post(guide.DONE())).for_editing()
                filled = await self._call(interaction.edit_original_response, **filling)
                if private:
                    self._has_placeholder, self._original_id = False, filled.id
                    return int(filled.id)
            follow_up = await self._call(
                interaction.followup.send, **post.for_sending(), ephemeral=private, wait=True
            )
            self._follow_up_ids.add(follow_up.id)
            self.is_forced_private |= follow_up.flags.ephemeral and not private
            if self._has_placeholder:
                self._has_placeholder = False
                with suppress(Undelivered):
                    await self._call(interaction.delete_original_response)
            return int(follow_up.id)

    async def _call(self, method: Callable[..., Awaitable[Any]], *args: Any, **kwargs: Any) -> Any:
        """Discord restricts a bot that goes on using a dead token."""
        if self._death:
            raise self._death
        try:
            return await call(method(*args, **kwargs))
        except Undelivered as error:
            if error.interaction_is_dead:
                self._death = error
            raise

    async def _fitted(self, post: Post, deliver: Callable[[Post], Awaitable[T]]) -> T:
        if self.interaction.guild_id and not self.interaction.app_permissions.attach_files:
            post = pictureless.in_words(post, permissions.NO_PICTURES)
        return await or_in_words(post, deliver)


class HeldTokens:
    """For each game in a token-only place, the token that last showed its board. Never stored."""

    def __init__(self) -> None:
        self._by_game: dict[str, Token] = {}
        """The longest held first."""

    def get(self, game_id: str) -> Token | None:
        return self._by_game.get(game_id)

    def hold(self, game_id: str, token: Token) -> None:
        self._by_game.pop(game_id, None)
        while self._by_game and not self._by_game[oldest := next(iter(self._by_game))].is_alive:
            del self._by_game[oldest]
        self._by_game[game_id] = token
