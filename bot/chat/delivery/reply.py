"""Answering one interaction: once, in time, and by its own token wherever that reaches."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any, TypeVar

import discord

from bot.chat.delivery.calls import Undelivered, call
from bot.chat.delivery.client import Client
from bot.chat.delivery.messenger import Messenger, or_in_words
from bot.chat.post import Post
from bot.chat.posts import pictureless
from bot.model.location import DIRECT_MESSAGES
from bot.model.player import Player
from bot.text import guide, permissions

T = TypeVar("T")
Interaction = discord.Interaction[Client]


class Reply(Messenger):
    def __init__(self, interaction: Interaction) -> None:
        super().__init__(interaction.client)
        self.interaction = interaction
        self.player = Player(interaction.user.id, interaction.user.display_name)
        self.member_id = self.player.id
        self.server_id = interaction.guild_id or DIRECT_MESSAGES
        self.channel_id = interaction.channel_id or 0
        self.tapped_id = interaction.message.id if interaction.message else None
        self._original_id = self.tapped_id
        """The message that the interaction's own edit and delete act on."""
        self._follow_up_ids: set[int] = set()
        self._has_placeholder = False
        self._death: Undelivered | None = None
        self._answering = asyncio.Lock()

    @property
    def is_in_server(self) -> bool:
        return self.server_id != DIRECT_MESSAGES

    @property
    def tapped_is_private(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    async def acknowledge(self) -> None:
        with suppress(Undelivered):
            await self._defer(with_placeholder=self.tapped_id is None)

    async def think(self) -> None:
        """Show a private placeholder, which the next message replaces."""
        await self._defer(with_placeholder=True)

    async def private(self, post: Post | str) -> None:
        """Send a message that only the caller sees."""
        await self._fitted(post, lambda post: self._respond(post, private=True))

    async def public(self, post: Post) -> int:
        return await self.send(self.channel_id, post)

    async def update(self, post: Post | str) -> None:
        """Replace the private message that was tapped, or else send one."""
        if self.tapped_id and self.tapped_is_private and self._original_id == self.tapped_id:
            try:
                await self._fitted(post, lambda post: self._edit_original(**post.for_editing()))
            except Undelivered as error:
                if not error.prevents_editing:
                    raise
            else:
                return
        await self.private(post)

    async def send(self, channel_id: int, post: Post, *, once: str | None = None) -> int:
        if channel_id == self.channel_id:
            with _unless_token_is_dead():
                return await self._fitted(post, lambda post: self._respond(post, private=False))
        return await super().send(channel_id, post, once=once)

    async def edit(self, channel_id: int, message_id: int, post: Post) -> None:
        if edit := self._editor_of(message_id):
            with _unless_token_is_dead():
                return await self._fitted(post, lambda post: edit(**post.for_editing()))
        return await super().edit(channel_id, message_id, post)

    async def retire(self, channel_id: int, message_id: int, text: str) -> None:
        if edit := self._editor_of(message_id):
            with _unless_token_is_dead():
                return await edit(content=text, view=None)
        return await super().retire(channel_id, message_id, text)

    async def delete(self, channel_id: int, message_id: int) -> None:
        if message_id == self._original_id and self.interaction.response.is_done():
            with _unless_token_is_dead():
                await self._call(self.interaction.delete_original_response)
                return
        await super().delete(channel_id, message_id)

    async def sent_since(self, channel_id: int, since: datetime) -> list[discord.Message]:
        return []  # An interaction is always a first attempt.

    async def recent_messages(self, channel_id: int) -> list[discord.Message] | None:
        """None if Discord does not answer, because the interaction's own token may still work."""
        with suppress(Undelivered):
            return await super().recent_messages(channel_id)
        return None

    def _editor_of(self, message_id: int) -> Callable[..., Awaitable[None]] | None:
        """None if this interaction's token cannot reach the message."""

        async def edit_follow_up(**changes: Any) -> None:
            await self._call(self.interaction.followup.edit_message, message_id, **changes)

        if message_id == self._original_id:
            return self._edit_original
        return edit_follow_up if message_id in self._follow_up_ids else None

    async def _edit_original(self, **changes: Any) -> None:
        async with self._answering:
            if self.interaction.response.is_done():
                await self._call(self.interaction.edit_original_response, **changes)
            else:
                await self._call(self.interaction.response.edit_message, **changes)

    async def _defer(self, *, with_placeholder: bool) -> None:
        async with self._answering:
            if not self.interaction.response.is_done():
                defer = self.interaction.response.defer
                await self._call(defer, ephemeral=with_placeholder, thinking=with_placeholder)
                if with_placeholder:
                    self._has_placeholder, self._original_id = True, None

    async def _respond(self, post: Post, *, private: bool) -> int:
        interaction = self.interaction
        async with self._answering:
            if not interaction.response.is_done():
                answer = interaction.response.send_message
                sent = await self._call(answer, **post.for_sending(), ephemeral=private)
                self._original_id = sent.message_id
                return int(sent.message_id or 0)
            if self._has_placeholder:
                # A follow-up would take the placeholder's place, and stay private like it.
                filling = (post if private else Post(guide.DONE())).for_editing()
                filled = await self._call(interaction.edit_original_response, **filling)
                if private:
                    self._has_placeholder = False
                    return int(filled.id)
            follow_up = await self._call(
                interaction.followup.send, **post.for_sending(), ephemeral=private, wait=True
            )
            self._follow_up_ids.add(follow_up.id)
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

    async def _fitted(self, post: Post | str, deliver: Callable[[Post], Awaitable[T]]) -> T:
        post = Post(post) if isinstance(post, str) else post
        if self.is_in_server and not self.interaction.app_permissions.attach_files:
            post = pictureless.in_words(post, permissions.NO_PICTURES())
        return await or_in_words(post, deliver)


@contextmanager
def _unless_token_is_dead() -> Iterator[None]:
    try:
        yield
    except Undelivered as error:
        if not error.interaction_is_dead:
            raise
