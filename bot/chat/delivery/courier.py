"""The bot's one background loop: it sweeps, delivers notices, and sleeps until more is due."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from bot.chat.client import Client
from bot.chat.delivery.calls import Undelivered
from bot.chat.delivery.deliveries import DELIVERIES
from bot.chat.delivery.messenger import Messenger
from bot.play.sweep import Sweeper
from bot.store import notices
from bot.store.database import StorageError
from bot.store.games import UnreadableGameError
from bot.store.notices import About, Notice

log = logging.getLogger(__name__)

MOST_ATTEMPTS = 8
_AT_ONCE = 16
_AFTER_A_FAILURE = timedelta(seconds=10)
_WHILE_PAUSED = timedelta(hours=1)
_WAKE_EVENT = "courier_wake"


class Courier:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._club = client.club
        self._sweeper = Sweeper(client.club)
        self._next_round = self._club.now()
        self._delivering: set[int] = set()
        self._has_backlog = False
        self._is_paused = False
        self._has_started = False

    def pause(self) -> None:
        """While players cannot reach the bot, no clock runs out and nothing is sent."""
        self._is_paused = True
        self._sweeper.interrupt()

    def resume(self) -> None:
        self._is_paused = False
        self.wake_by(self._club.now())

    def wake_by(self, moment: datetime) -> None:
        if moment < self._next_round:
            self._next_round = moment
            self._client.dispatch(_WAKE_EVENT)

    def check_clock(self) -> None:
        """For a clock that is moved by hand, and so does not end the wait by itself."""
        if self._next_round <= self._club.now():
            self._client.dispatch(_WAKE_EVENT)

    async def run(self) -> None:
        while True:
            while (seconds := (self._next_round - self._club.now()).total_seconds()) > 0:
                # Unlike a sleep or an Event, this is a wait that a simulated clock can skip.
                with suppress(TimeoutError):
                    await self._client.wait_for(_WAKE_EVENT, timeout=seconds)
            self._next_round = self._club.now() + _WHILE_PAUSED
            if not self._is_paused:
                await self._client.spawn(self._round())

    async def _round(self) -> None:
        try:
            self.wake_by(await self._sweeper.sweep())
            await self._dispatch_notices()
        except Exception as error:
            trace = None if isinstance(error, StorageError) else error
            log.error("The sweep failed, and will be tried again: %s", error, exc_info=trace)
            self._next_round = self._club.now() + _AFTER_A_FAILURE

    async def _dispatch_notices(self) -> None:
        database, now = self._club.db, self._club.now()
        room = _AT_ONCE - len(self._delivering)
        async with database.transaction() as sql:
            if not self._has_started:
                await notices.hurry_interrupted(sql, now)
            taken = await notices.take_due(sql, now, room)
        self._has_started = True
        for notice in taken:
            if notice.id not in self._delivering:
                self._delivering.add(notice.id)
                self._client.spawn(self._deliver(notice))
        self._has_backlog = len(taken) == room
        due = await notices.next_due(database.reader)
        if due and not (self._has_backlog and self._delivering):
            self.wake_by(due)

    async def _deliver(self, notice: Notice) -> None:
        try:
            if await self._is_settled(notice):
                async with self._club.db.batch() as sql:
                    await notices.remove(sql, notice)
        except StorageError as error:
            log.error("The database failed during a %s notice: %s", notice.about, error)
        finally:
            self._delivering.remove(notice.id)
            if self._has_backlog and len(self._delivering) <= _AT_ONCE // 2:
                self.wake_by(self._club.now())

    async def _is_settled(self, notice: Notice) -> bool:
        """Try a notice once. False if it is worth another attempt."""
        is_last = notice.attempts >= MOST_ATTEMPTS or notice.about is About.ARCHIVE
        try:
            await DELIVERIES[notice.about](Messenger(self._client), notice)
        except Undelivered as error:
            is_last |= error.refused
            fate = "Giving up on" if is_last else "Will retry"
            log.warning("%s the %s of %s: %s", fate, notice.about, notice.subject, error)
            return is_last
        except UnreadableGameError as error:
            log.error("Unreadable %s", error)
        except StorageError:
            raise
        except Exception:
            log.exception("The %s of %s failed", notice.about, notice.subject)
            return is_last
        return True
