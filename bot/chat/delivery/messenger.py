"""Sends, edits and finds the bot's messages in a channel."""

import hashlib
from datetime import datetime, timedelta
from typing import Any

import discord

from bot.chat.delivery.client import Client
from bot.chat.delivery.fallback import or_in_words
from bot.chat.delivery.interaction_token import InteractionToken
from bot.chat.delivery.requests import request, unless_refused
from bot.chat.post import Post, Sketch, taps_in
from bot.chat.taps import BoardMarker, Tap
from bot.game.model.days import DAY
from bot.game.model.urgency import Urgency
from bot.storage.database import Reading
from bot.storage.jobs import Job

_CLOCK_DRIFT = timedelta(minutes=1)
_MOST_SEARCHED = 1000
_MOST_TALK_READ = 25
_NONCE_LENGTH = 25


class Messenger:
    """Acts with no interaction to answer, so each request counts against Discord's global limit."""

    token: InteractionToken | None = None
    """This and the next four come from the interaction that is being answered."""
    member_id: int | None = None
    channel_id: int | None = None
    tapped_id: int | None = None
    sent_at: datetime | None = None
    """The member acted then, however long that took to reach the bot."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.services = client.services

    async def acknowledge(self) -> None:
        """Tell whoever asked that something is happening. Here, nobody did."""

    async def draw(
        self, sketch: Sketch, urgency: Urgency = Urgency.OTHER, reading: Reading | None = None
    ) -> Post:
        """Raise Superseded if the reading goes out of date while the picture waits its turn."""
        return await sketch.drawn(lambda work: self.services.workers.quick(work, urgency, reading))

    async def send(
        self, channel_id: int, post: Post, *, once: str | None = None, replacing: int | None = None
    ) -> int:
        """Post a message, and return its id.

        For a few minutes, Discord posts only one message with the same `once`. `replacing` is a
        message that the caller will delete next.
        """
        channel = self.client.get_partial_messageable(channel_id)
        nonce: Any = (
            once and hashlib.sha256(f"{channel_id} {once}".encode()).hexdigest()[:_NONCE_LENGTH]
        )
        sent = await or_in_words(
            post, lambda post: request(channel.send(**post.for_sending(), nonce=nonce))
        )
        return sent.id

    async def send_once(self, channel_id: int, post: Post, job: Job) -> int:
        """However often the job is delivered. Its last row must begin with a unique button."""
        last_row = post.rows[-1]
        assert isinstance(last_row, list)
        marker, lost = last_row[0].tap, self.services.lost_time
        since = job.owed_from if job.attempts > 1 else None
        if lost and job.owed_from - DAY < lost.until:  # A restore may have undone the job.
            since = min(job.owed_from, max(lost.since, job.owed_from - DAY))
        sent_id = await self.find_sent(channel_id, since, marker) if since else None
        return sent_id or await self.send(channel_id, post, once=str(marker))

    async def edit(self, channel_id: int, message_id: int, post: Post) -> None:
        message = self._message(channel_id, message_id)
        await or_in_words(post, lambda post: request(message.edit(**post.for_editing())))

    async def retire(self, channel_id: int, message_id: int, text: str) -> None:
        """Take away a message's controls and replace its text, keeping its picture."""
        mentions = discord.AllowedMentions.none()
        message = self._message(channel_id, message_id)
        await request(message.edit(content=text, view=None, allowed_mentions=mentions))

    async def delete(self, channel_id: int, message_id: int) -> None:
        await request(self._message(channel_id, message_id).delete())

    async def sent_since(self, channel_id: int, since: datetime) -> list[discord.Message]:
        """Return what an earlier attempt may have sent without our hearing of it, oldest first."""
        return await request(
            self._own(channel_id, after=since - _CLOCK_DRIFT, limit=_MOST_SEARCHED)
        )

    async def find_sent(self, channel_id: int, since: datetime, tap: Tap) -> int | None:
        """Return the one of those that has this button."""
        sent = await self.sent_since(channel_id, since)
        return next((message.id for message in sent if tap in taps_in(message)), None)

    async def recent_messages(self, channel_id: int) -> list[discord.Message] | None:
        """Return the bot's own, among the newest hundred. There are none where it may not read."""
        return await unless_refused(self._own(channel_id)) or []

    async def count_talk(self, channel_id: int, message_id: int) -> int | None:
        """Count others' messages and other boards below a message. None if the bot cannot tell."""
        channel = self.client.get_partial_messageable(channel_id)

        async def count() -> int:
            below = channel.history(after=discord.Object(message_id), limit=_MOST_TALK_READ)
            return sum([self._is_talk(message) async for message in below])

        return await unless_refused(count())

    def _is_talk(self, message: discord.Message) -> bool:
        is_board = any(isinstance(tap, BoardMarker) for tap in taps_in(message))
        return is_board or message.author != self.client.user

    async def _own(self, channel_id: int, **span: Any) -> list[discord.Message]:
        history = self.client.get_partial_messageable(channel_id).history(**span)
        return [message async for message in history if message.author == self.client.user]

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
