"""Answering one interaction: once, in time, and by its own token wherever that reaches."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

import discord

from bot.chat.client import Client
from bot.chat.delivery.calls import Undelivered, call
from bot.chat.delivery.messenger import Messenger
from bot.chat.post import Post
from bot.store.game import DIRECT_MESSAGES, Player

Interaction = discord.Interaction[Client]


class Reply(Messenger):
    def __init__(self, interaction: Interaction) -> None:
        super().__init__(interaction.client)
        self.interaction = interaction
        self.player = Player(interaction.user.id, interaction.user.display_name)
        self.server_id = interaction.guild_id or DIRECT_MESSAGES
        self.channel_id = interaction.channel_id or 0
        self.tapped_id = interaction.message.id if interaction.message else None
        self._original_id = self.tapped_id
        """The message that the interaction's own edit and delete act on."""
        self._follow_up_ids: set[int] = set()
        self._has_placeholder = False
        self._answering = asyncio.Lock()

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
        await self._respond(Post(post) if isinstance(post, str) else post, private=True)

    async def public(self, post: Post) -> int:
        return await self.send(self.channel_id, post)

    async def update(self, post: Post | str) -> None:
        """Replace the private message that was tapped, or else send one."""
        if self.tapped_id and self.tapped_is_private and self._original_id == self.tapped_id:
            post = Post(post) if isinstance(post, str) else post
            await self._edit_original(**self._fitted(post).for_editing())
        else:
            await self.private(post)

    async def send(self, channel_id: int, post: Post) -> int:
        if channel_id == self.channel_id:
            try:
                return await self._respond(post, private=False)
            except Undelivered as error:
                if not error.interaction_is_dead:
                    raise
        return await super().send(channel_id, post)

    async def edit(self, channel_id: int, message_id: int, post: Post) -> None:
        if not await self._edited(message_id, lambda: self._fitted(post).for_editing()):
            await super().edit(channel_id, message_id, post)

    async def retire(self, channel_id: int, message_id: int, text: str) -> None:
        if not await self._edited(message_id, lambda: {"content": text, "view": None}):
            await super().retire(channel_id, message_id, text)

    async def delete(self, channel_id: int, message_id: int) -> None:
        if message_id == self._original_id and self.interaction.response.is_done():
            await call(self.interaction.delete_original_response())
        else:
            await super().delete(channel_id, message_id)

    async def find_sent(
        self, channel_id: int, since: datetime, matches: Callable[[discord.Message], bool]
    ) -> int | None:
        return None  # An interaction is always a first attempt.

    async def _edited(self, message_id: int, changes: Callable[[], dict[str, Any]]) -> bool:
        """False if this interaction's token cannot reach the message."""
        edit: Awaitable[object]
        if message_id == self._original_id:
            edit = self._edit_original(**changes())
        elif message_id in self._follow_up_ids:
            edit = call(self.interaction.followup.edit_message(message_id, **changes()))
        else:
            return False
        try:
            await edit
        except Undelivered as error:
            if error.interaction_is_dead:
                return False
            raise
        return True

    async def _edit_original(self, **changes: Any) -> None:
        async with self._answering:
            if self.interaction.response.is_done():
                await call(self.interaction.edit_original_response(**changes))
            else:
                await call(self.interaction.response.edit_message(**changes))

    async def _defer(self, *, with_placeholder: bool) -> None:
        async with self._answering:
            if not self.interaction.response.is_done():
                response = self.interaction.response
                await call(response.defer(ephemeral=with_placeholder, thinking=with_placeholder))
                if with_placeholder:
                    self._has_placeholder, self._original_id = True, None

    async def _respond(self, post: Post, *, private: bool) -> int:
        interaction, post = self.interaction, self._fitted(post)
        async with self._answering:
            if not interaction.response.is_done():
                sent = await call(
                    interaction.response.send_message(**post.for_sending(), ephemeral=private)
                )
                self._original_id = sent.message_id
                return sent.message_id or 0
            had_placeholder, self._has_placeholder = self._has_placeholder, False
            if had_placeholder:
                # A follow-up would take the placeholder's place, and stay private like it.
                filling = post if private else Post("Done.")
                filled = await call(interaction.edit_original_response(**filling.for_editing()))
                if private:
                    return filled.id
            follow_up = await call(
                interaction.followup.send(**post.for_sending(), ephemeral=private, wait=True)
            )
            self._follow_up_ids.add(follow_up.id)
            if had_placeholder:
                with suppress(Undelivered):
                    await call(interaction.delete_original_response())
            return follow_up.id

    def _fitted(self, post: Post) -> Post:
        """Where pictures are not allowed, the game goes on in words."""
        allowed = self.server_id == DIRECT_MESSAGES or self.interaction.app_permissions.attach_files
        if allowed or post.picture is None:
            return post
        note = "-# I need the **Attach Files** permission here to show this as a picture."
        return replace(post, text=f"{post.text}\n> {post.picture.alt}\n{note}", picture=None)
