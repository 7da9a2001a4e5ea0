"""Does what an interaction token can: answer once, follow up, and change those messages."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

import discord

from bot.chat.delivery import fallback
from bot.chat.delivery.fallback import or_in_words
from bot.chat.delivery.requests import Undelivered, request
from bot.chat.delivery.timing import Timing
from bot.chat.post import Post
from bot.chat.words import failures, permissions
from bot.game.model.location import TOKEN_LIFE

T = TypeVar("T")

_MOST_FOLLOW_UPS_AS_A_GUEST = 5


class _Overtaken(Exception):
    """A deferral reached Discord before the first answer, which must now follow it instead."""


class InteractionToken:
    def __init__(
        self, interaction: discord.Interaction[Any], now: Callable[[], datetime], timing: Timing
    ) -> None:
        self.interaction = interaction
        self.is_forced_private = False
        """Discord has shown a public message to this member alone."""
        self._now, self._expires_at = now, now() + TOKEN_LIFE
        self._timing = timing
        self._original_id = interaction.message.id if interaction.message else None
        """The interaction's own edit and delete act on this message."""
        self._follow_up_ids: set[int] = set()
        self._has_placeholder = self._is_original_deleted = False
        self._death: Undelivered | None = None
        self._answering = asyncio.Lock()

    @property
    def is_alive(self) -> bool:
        return self._death is None and self._now() < self._expires_at

    @property
    def can_send_as_guest(self) -> bool:
        has_room = len(self._follow_up_ids) < _MOST_FOLLOW_UPS_AS_A_GUEST
        return has_room and not self.is_forced_private

    @property
    def seconds_to_acknowledge(self) -> float:
        return self._timing.seconds_to_acknowledge(self.interaction.created_at, self._now())

    def reaches(self, message_id: int) -> bool:
        return message_id == self._original_id or message_id in self._follow_up_ids

    def would_reply_to_nothing(self, replacing: int | None) -> bool:
        """Discord shows a follow-up as a reply to the original, even once that is deleted."""
        is_replaced = replacing is not None and replacing == self._original_id
        is_doomed = is_replaced or self._has_placeholder or self._is_original_deleted
        return is_doomed and self.interaction.response.is_done()

    async def acknowledge(self) -> None:
        """A tap can be acknowledged unseen. A command needs a placeholder."""
        await self.defer(with_placeholder=self.interaction.message is None)

    async def defer(self, *, with_placeholder: bool) -> None:
        async with self._answering:
            if not self.interaction.response.is_done():
                await self._request(self._defer, with_placeholder)

    async def defer_unless_there_is_time(self, post: Post) -> None:
        """A picture that arrives late kills the token, and one that follows a deferral cannot."""
        if _has_upload(post) and self.seconds_to_acknowledge < self._timing.upload_seconds:
            await self.acknowledge()

    async def send(self, post: Post, *, private: bool) -> int:
        return await self._fitted(post, partial(self._send, private=private))

    async def edit(self, message_id: int, post: Post) -> None:
        await self._fitted(post, partial(self._edit, message_id))

    async def retire(self, message_id: int, text: str) -> None:
        async with self._answering:
            await self._request(self._editor_of(message_id), content=text, view=None)

    async def delete(self, message_id: int) -> None:
        if message_id == self._original_id:
            await self.defer(with_placeholder=False)
            await self._request(self.interaction.delete_original_response)
            self._is_original_deleted = True
        else:
            await self._request(self.interaction.followup.delete_message, message_id)

    async def remove_placeholder(self) -> None:
        """Call this once the answer that it stood for has been posted."""
        if self._has_placeholder:
            self._has_placeholder, self._is_original_deleted = False, True
            with suppress(Undelivered):
                await self._request(self.interaction.delete_original_response)

    async def _defer(self, with_placeholder: bool) -> None:
        await self.interaction.response.defer(ephemeral=with_placeholder, thinking=with_placeholder)
        if with_placeholder:
            self._has_placeholder, self._original_id = True, None

    def _editor_of(self, message_id: int) -> Callable[..., Awaitable[Any]]:
        interaction = self.interaction
        if message_id != self._original_id:
            return partial(interaction.followup.edit_message, message_id)
        if interaction.response.is_done():
            return interaction.edit_original_response
        return interaction.response.edit_message

    async def _edit(self, message_id: int, post: Post) -> None:
        def edit() -> Awaitable[Any]:
            return self._editor_of(message_id)(**post.for_editing())

        async with self._answering:
            with suppress(_Overtaken):
                await self._request(self._in_time, post, edit)
                return
            await self._request(edit)

    async def _send(self, post: Post, *, private: bool) -> int:
        interaction = self.interaction
        async with self._answering:
            if not interaction.response.is_done():
                with suppress(_Overtaken):
                    return await self._send_first(post, private=private)
            if self._has_placeholder:
                # A follow-up would take the placeholder's place, and stay private like it.
                filling = (post if private else Post(failures.DONE())).for_editing()
                filled = await self._request(interaction.edit_original_response, **filling)
                if private:
                    self._has_placeholder, self._original_id = False, filled.id
                    return int(filled.id)
            follow_up = await self._request(
                interaction.followup.send, **post.for_sending(), ephemeral=private, wait=True
            )
            self._follow_up_ids.add(follow_up.id)
            self.is_forced_private |= follow_up.flags.ephemeral and not private
            await self.remove_placeholder()
            return int(follow_up.id)

    async def _send_first(self, post: Post, *, private: bool) -> int:
        answer = partial(self.interaction.response.send_message, ephemeral=private)
        sent = await self._request(self._in_time, post, lambda: answer(**post.for_sending()))
        self._original_id = sent.message_id
        self.is_forced_private |= sent.is_ephemeral() and not private
        return int(sent.message_id or 0)

    async def _in_time(self, post: Post, answer: Callable[[], Awaitable[T]]) -> T:
        """Send a deferral after a first answer whose upload is slow. Discord takes only one."""
        if self.interaction.response.is_done() or not _has_upload(post):
            return await answer()
        upload = asyncio.ensure_future(answer())
        try:
            await asyncio.wait([upload], timeout=self.seconds_to_acknowledge)
            if not upload.done():
                with suppress(Undelivered):
                    await request(self._defer(with_placeholder=self.interaction.message is None))
                    raise _Overtaken
            return await upload
        finally:
            if not (upload.cancel() or upload.cancelled()):
                upload.exception()  # Or asyncio would log the loser's refusal.

    async def _request(
        self, method: Callable[..., Awaitable[Any]], *args: Any, **kwargs: Any
    ) -> Any:
        """Discord restricts a bot that goes on using a dead token."""
        if self._death:
            raise self._death
        try:
            return await request(method(*args, **kwargs))
        except Undelivered as error:
            if error.interaction_is_dead:
                self._death = error
            raise

    async def _fitted(self, post: Post, deliver: Callable[[Post], Awaitable[T]]) -> T:
        if self.interaction.guild_id and not self.interaction.app_permissions.attach_files:
            post = fallback.in_words(post, permissions.NO_PICTURES)
        await self.defer_unless_there_is_time(post)
        return await or_in_words(post, deliver)


def _has_upload(post: Post) -> bool:
    return bool(post.picture or post.files)
