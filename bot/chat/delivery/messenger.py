"""Sending, editing and finding the bot's messages in a channel."""

from collections.abc import Callable
from datetime import datetime, timedelta

import discord

from bot.chat.client import Client
from bot.chat.delivery.calls import call
from bot.chat.post import Post

_CLOCK_DRIFT = timedelta(minutes=1)


class Messenger:
    """Acts with no interaction to answer, so each call counts against Discord's global limit."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.club = client.club

    async def acknowledge(self) -> None:
        """Tell whoever asked that something is happening. Here, nobody did."""

    async def send(self, channel_id: int, post: Post) -> int:
        channel = self.client.get_partial_messageable(channel_id)
        return (await call(channel.send(**post.for_sending()))).id

    async def edit(self, channel_id: int, message_id: int, post: Post) -> None:
        await call(self._message(channel_id, message_id).edit(**post.for_editing()))

    async def retire(self, channel_id: int, message_id: int, text: str) -> None:
        """Take away a message's controls and replace its text, keeping its picture."""
        mentions = discord.AllowedMentions.none()
        message = self._message(channel_id, message_id)
        await call(message.edit(content=text, view=None, allowed_mentions=mentions))

    async def delete(self, channel_id: int, message_id: int) -> None:
        await call(self._message(channel_id, message_id).delete())

    async def find_sent(
        self, channel_id: int, since: datetime, matches: Callable[[discord.Message], bool]
    ) -> int | None:
        """A message that an earlier attempt sent without our hearing of it."""
        messages = await self.recent_messages(channel_id, since - _CLOCK_DRIFT)
        return next((message.id for message in messages if matches(message)), None)

    async def recent_messages(
        self, channel_id: int, after: datetime | None = None
    ) -> list[discord.Message]:
        """The bot's own, among the hundred that are newest or that come first `after` a time."""

        async def read() -> list[discord.Message]:
            history = self.client.get_partial_messageable(channel_id).history(after=after)
            return [message async for message in history if message.author == self.client.user]

        return await call(read())

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
