"""Runs the bot's one background loop, which sweeps, does jobs, and sleeps until more is due."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from bot.chat.delivery.client import Client
from bot.chat.delivery.deliveries import DELIVERIES
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import Code, NotYet, Undelivered
from bot.game import queue
from bot.game.model.game import UnreadableGameError
from bot.game.model.jobs import GameJob
from bot.game.sweep import Sweeper
from bot.storage.jobs import Job, Lane
from bot.storage.writer import StorageError

log = logging.getLogger(__name__)

_MOST_ATTEMPTS_AT_A_BUG = 8
_AFTER_A_FAILURE = timedelta(seconds=10)
_AFTER_AN_OLD_EDIT = timedelta(seconds=30)
_LONGEST_SLEEP = timedelta(hours=1)
_WAKE_EVENT = "courier_wake"


class Courier:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._services = client.services
        self._sweeper = Sweeper(client.services)
        self._last_round = self._next_round = datetime.min.replace(tzinfo=UTC)
        self._in_hand: set[Job] = set()
        self._has_resumed = False

    def wake(self) -> None:
        self.wake_by(self._services.now())

    def wake_by(self, moment: datetime) -> None:
        if moment < self._next_round:
            self._next_round = moment
            self._sweeper.expect_by(moment)
            self._client.dispatch(_WAKE_EVENT)
        else:
            self.check_clock()  # If `moment` came from a leap, a sweep must see it before it ends.

    def check_clock(self) -> None:
        """A clock that leaps, or is moved by hand, does not end the wait by itself."""
        if self._seconds_to_wait() <= 0:
            self._client.dispatch(_WAKE_EVENT)

    async def run(self) -> None:
        task = asyncio.current_task()
        assert task
        # On Python 3.11, a wait that is woken as it is cancelled forgets the cancellation.
        while not (self._client.is_stopping or task.cancelling()):
            if (seconds := self._seconds_to_wait()) > 0:
                # Unlike a sleep or an Event, this is a wait that a simulated clock can skip.
                with suppress(TimeoutError):
                    await self._client.wait_for(_WAKE_EVENT, timeout=seconds)
            else:
                await self._client.spawn(self._round())

    async def sweep_once_more(self) -> None:
        """Record that the bot is going, so that its outage is dated from now."""
        with suppress(StorageError):
            await self._sweeper.sweep(is_last=True)

    def _seconds_to_wait(self) -> float:
        now = self._services.now()
        has_clock_gone_back = now < self._last_round
        return 0 if has_clock_gone_back else (self._next_round - now).total_seconds()

    async def _round(self) -> None:
        now = self._last_round = self._services.now()
        self._next_round = now + _LONGEST_SLEEP
        try:
            if not self._has_resumed:
                self._client.boards_in_doubt |= await queue.resume(self._services)
                self._has_resumed = True
            self.wake_by(await self._sweeper.sweep())
            self._check_reach_when_due()
            await self._dispatch_jobs()
        except Exception as error:
            trace = None if isinstance(error, StorageError) else error
            log.error("The sweep failed, and will be tried again: %s", error, exc_info=trace)
            self._next_round = self._services.now() + _AFTER_A_FAILURE

    def _check_reach_when_due(self) -> None:
        watch = self._client.watch
        due = watch.next_check(self._sweeper.rest)
        if due and due <= self._services.now():
            self._client.spawn(watch.check())
        elif due:
            self.wake_by(due)

    async def _dispatch_jobs(self) -> None:
        now = self._services.now()
        for job in await queue.take(
            self._services, [*self._in_hand], now, trusts_date=self._sweeper.trusts_date
        ):
            self._in_hand.add(job)
            self._client.spawn(self._deliver(job))
        # One that is due already waits for a delivery or an outage to end, and those wake us.
        if due := await queue.next_due(self._services, after=now):
            self.wake_by(due)

    async def _deliver(self, job: Job) -> None:
        pause = timedelta()
        try:
            wait = await self._attempt(job)
            if wait is None:
                await queue.settle(self._services, job)
            else:
                await queue.retry_later(self._services, job, wait)
        except StorageError as error:
            log.error("The database failed during a %s job: %s", job.kind, error)
            pause = _AFTER_A_FAILURE
        finally:
            self._in_hand.remove(job)
            self.wake_by(self._services.now() + pause)

    async def _attempt(self, job: Job) -> timedelta | None:
        """Return the least that another attempt must wait. None if there should be no other."""
        try:
            await DELIVERIES[job.kind](Messenger(self._client), job)
        except Undelivered as error:
            log.warning(
                "%s the %s of %s: %s",
                "Giving up on" if error.refused else "Will retry",
                job.kind,
                job.subject,
                error,
            )
            if error.code == Code.TOO_MANY_OLD_EDITS:
                # It lifts some time, but each try counts towards a ban, so they grow ever rarer.
                return max(_AFTER_AN_OLD_EDIT, self._services.now() - job.owed_from)
            if not error.refused:
                self._client.watch.doubt()
                return error.retry_after
        except NotYet as delay:
            return delay.wait
        except UnreadableGameError as error:
            log.error("Unreadable %s", error)
        except StorageError:
            raise
        except Exception:
            log.exception("The %s of %s failed", job.kind, job.subject)
            # Nothing would enqueue a timer or a clock's job again.
            is_recurring = job.kind == GameJob.CLOCK or job.lane is Lane.TIMERS
            if is_recurring or job.attempts < _MOST_ATTEMPTS_AT_A_BUG:
                return timedelta()
        return None
