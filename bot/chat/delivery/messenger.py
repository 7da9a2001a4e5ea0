"""Sending, editing and finding the bot's messages in a channel."""

import hashlib
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from typing import Any, TypeVar

import discord

from bot.chat.delivery.calls import Code, Undelivered, call, unless_refused
from bot.chat.delivery.client import Client
from bot.chat.post import Post, taps_in
from bot.chat.posts import pictureless
from bot.chat.taps import Tap
from bot.text import permissions
from bot.text.language import Phrase

T = TypeVar("T")

_CLOCK_DRIFT = timedelta(minutes=1)
_MOST_SEARCHED = 1000
_NONCE_LENGTH = 25
_WHY_NO_PICTURE: dict[int, Phrase] = {
    Code.UPLOADS_LIMITED: permissions.UPLOADS_LIMITED,
    Code.MISSING_PERMISSIONS: permissions.NO_PICTURES,
}


async def or_in_words(post: Post, deliver: Callable[[Post], Awaitable[T]]) -> T:
    """Where Discord will not take a picture, the game goes on without."""
    try:
        return await deliver(post)
    except Undelivered as error:
        if post.picture is None or error.code not in _WHY_NO_PICTURE:
            raise
        return await deliver(pictureless.in_words(post, _WHY_NO_PICTURE[error.code]()))


class Messenger:
    """Acts with no interaction to answer, so each call counts against Discord's global limit."""

    member_id: int | None = None
    """Whose interaction is being answered."""
    tapped_id: int | None = None

    def __init__(self, client: Client) -> None:
        self.client = client
        self.services = client.services

    async def acknowledge(self) -> None:
        """Tell whoever asked that something is happening. Here, nobody did."""

    async def send(self, channel_id: int, post: Post, *, once: str | None = None) -> int:
        """For a few minutes, Discord posts only one message with the same `once`."""
        channel = self.client.get_partial_messageable(channel_id)
        nonce: Any = (
            once and hashlib.sha256(f"{channel_id} {once}".encode()).hexdigest()[:_NONCE_LENGTH]
        )
        sent = await or_in_words(
            post, lambda post: call(channel.send(**post.for_sending(), nonce=nonce))
        )
        return sent.id

    async def edit(self, channel_id: int, message_id: int, post: Post) -> None:
        message = self._message(channel_id, message_id)
        await or_in_words(post, lambda post: call(message.edit(**post.for_editing())))

    async def retire(self, channel_id: int, message_id: int, text: str) -> None:
        """Take away a message's controls and replace its text, keeping its picture."""
        mentions = discord.AllowedMentions.none()
        message = self._message(channel_id, message_id)
        await call(message.edit(content=text, view=None, allowed_mentions=mentions))

    async def delete(self, channel_id: int, message_id: int) -> None:
        await call(self._message(channel_id, message_id).delete())

    async def sent_since(self, channel_id: int, since: datetime) -> list[discord.Message]:
        """What an earlier attempt may have sent without our hearing of it, oldest first."""
        return await call(self._own(channel_id, after=since - _CLOCK_DRIFT, limit=_MOST_SEARCHED))

    async def find_sent(self, channel_id: int, since: datetime, tap: Tap) -> int | None:
        """The one of those that has this button."""
        sent = await self.sent_since(channel_id, since)
        return next((message.id for message in sent if tap in taps_in(message)), None)

    async def recent_messages(self, channel_id: int) -> list[discord.Message] | None:
        """The bot's own, among the newest hundred. There are none where it may not read."""
        return await unless_refused(self._own(channel_id)) or []

    async def _own(self, channel_id: int, **span: Any) -> list[discord.Message]:
        history = self.client.get_partial_messageable(channel_id).history(**span)
        return [message async for message in history if message.author == self.client.user]

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
