"""Holds the connection to Discord, and the little that the bot keeps in memory."""

import asyncio
import logging
from collections.abc import Coroutine
from datetime import datetime
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.chat.delivery.held_tokens import HeldTokens, PrivateBoards
from bot.chat.delivery.internals import LeanClient
from bot.chat.delivery.outage_watch import OutageWatch
from bot.game.services import Services
from bot.rules import Square

T = TypeVar("T")

log = logging.getLogger(__name__)

_REMEMBERED = 10_000


class Policies(NamedTuple):
    """These are the addresses of the host's own statements."""

    privacy: str | None = None
    terms: str | None = None


class Client(LeanClient):
    def __init__(self, services: Services, shard_count: int | None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            shard_count=shard_count,
        )
        self.services = services
        self.configured_policies = Policies()
        self.watch = OutageWatch(self, services)
        self.is_stopping = self.has_stopped = False
        self.boards_in_doubt: set[str] = set()
        """These boards may have a live message that is not the recorded one."""
        self.half_moves = LRUCache[tuple[str, int], Square](_REMEMBERED)
        """This maps a board and its revision to the square that its player has selected."""
        self.repaid_steps = LRUCache[tuple[str, int, bool], bool](_REMEMBERED)
        """A bank has been repaid for the time that these took to show."""
        self.replaced_games = LRUCache[tuple[int | None, str], bool](_REMEMBERED)
        """Holds a private message and a game once the message has gone on to another game."""
        self.redrawn_at = LRUCache[str, datetime](_REMEMBERED)
        """This has an entry for each board that is redrawn at a limited rate."""
        self.tokens = HeldTokens[str]()
        """This maps a board in a token-only place to the interaction token that last showed it."""
        self.private_boards = PrivateBoards(_REMEMBERED)
        self.is_for_announcements: dict[int, bool] = {}
        """This has an entry for each channel in which a tournament has opened threads."""
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._work: set[asyncio.Task[Any]] = set()

    @property
    def policies(self) -> Policies:
        """Any that is not configured is the one in the developer portal."""
        privacy, terms = self.configured_policies
        if portal := self.application:
            return Policies(
                privacy or portal.privacy_policy_url, terms or portal.terms_of_service_url
            )
        return self.configured_policies

    def lock(self, subject: str) -> asyncio.Lock:
        """Keeps the messages about one game or challenge in order."""
        return self._locks.setdefault(subject, asyncio.Lock())

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        return self.track(asyncio.create_task(work))

    def track(self, task: asyncio.Task[T]) -> asyncio.Task[T]:
        """Let a task finish when the bot stops."""
        self._work.add(task)
        task.add_done_callback(self._work.discard)
        return task

    async def finish_work(self, seconds: float) -> None:
        self.is_stopping = True
        if self._work:
            await asyncio.wait(self._work, timeout=seconds)
        if self._work:
            log.info("Abandoning %d sends; they will be made at the next start", len(self._work))
        while self._work:
            for task in self._work:
                task.cancel()
            await asyncio.wait(self._work)
        self.has_stopped = True
