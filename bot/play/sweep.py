"""Stops and starts clocks as outages come and go, and queues whatever has fallen due."""

import logging
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta

from bot.model import days
from bot.model.notices import About
from bot.model.outages import Everywhere, Extent
from bot.play import announcements, champions, clocks, privacy, reminders
from bot.play.challenges import KEPT_FOR
from bot.play.services import Services
from bot.store import calendar, challenges, daily, meta, notices
from bot.store import clocks as stored_clocks
from bot.store.database import Transaction

log = logging.getLogger(__name__)

_SHARE_OF_TIME_LEFT = 1 / 30
"""An outage is dated from the last sweep, so this is the most that it is overcounted by."""
_LEAST_REST, _LONGEST_REST = timedelta(seconds=10), timedelta(minutes=30)
_BETWEEN_SWEEPS = timedelta(seconds=0.5)
"""On a busy bot something is always due, and sweeping for each thing would hold up the moves."""
_STALL = timedelta(seconds=3)
"""A sweep this late means that the machine was asleep or stuck, and that taps were failing."""
_DRIFT_SECONDS = 2
_SUSPICIOUS_LEAP, _TIME_TO_TRUST_A_LEAP = timedelta(hours=1), timedelta(minutes=5)
_JUST_NOW = timedelta(minutes=1)
_NEVER = datetime.max.replace(tzinfo=UTC)


class Sweeper:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.rest = _LEAST_REST
        """How long the bot may go without checking that players can move."""
        self._swept_at: datetime | None = None
        self._swept_at_tick = 0.0
        self._rest_planned = timedelta()
        self._expected_by = _NEVER
        self._has_failed = False
        self._trusts_date_from: datetime | None = None
        self._scrub_failed_at: datetime | None = None

    def expect_by(self, moment: datetime) -> None:
        """The rest is to end early, as for a new game, so a stall is counted from then."""
        self._expected_by = min(self._expected_by, max(moment, self._services.now()))

    async def sweep(self) -> datetime:
        """Returns the time by which to sweep again."""
        services, now, tick = self._services, self._services.now(), time.monotonic()
        last, outages = self._swept_at, services.outages
        if last and last <= now < last + _BETWEEN_SWEEPS and not outages.unswept:
            return last + _BETWEEN_SWEEPS
        is_steady = self._is_steady(now, tick)
        trusts_date = self._trusts_date(now)
        self._has_failed, self._expected_by = True, _NEVER
        unswept, refused = dict(outages.unswept), list(outages.refused)
        async with services.db.transaction() as sql:
            if not is_steady:
                await _stop_since_last_sweep(sql, now)
            if refused:
                await stored_clocks.stop_within(sql, Everywhere, min(*refused, now), now)
            await _stop_for(sql, outages.current | unswept, now)
            await clocks.restart_freed(services, sql, now)
            await meta.put(sql, meta.Key.HEARTBEAT, now.isoformat())
            await stored_clocks.queue_due(sql, now)
            if trusts_date:
                await _follow_calendar(sql, now)
        for extent in unswept:
            del outages.unswept[extent]
        del outages.refused[: len(refused)]
        due = max(now + _BETWEEN_SWEEPS, await self._next_sweep(now))
        self._swept_at, self._swept_at_tick, self._rest_planned = now, tick, due - now
        self._has_failed = False
        return due

    def _is_steady(self, now: datetime, tick: float) -> bool:
        """False after a start, a stall, a failure to write, or a jump of the machine's clock."""
        if self._swept_at is None or self._has_failed:
            return False
        passed = now - self._swept_at
        drift = passed.total_seconds() - (tick - self._swept_at_tick)
        # A busy bot is always being woken, and that alone must not make it look stalled.
        rest = min(self._rest_planned, max(self._expected_by - self._swept_at, _LEAST_REST))
        is_on_time = timedelta() <= passed <= rest + _STALL
        return is_on_time and abs(drift) <= _DRIFT_SECONDS

    def _trusts_date(self, now: datetime) -> bool:
        """A clock that leaps may be wrong, and an announcement cannot be taken back."""
        if self._swept_at and now - self._swept_at > self._rest_planned + _SUSPICIOUS_LEAP:
            self._trusts_date_from = now + _TIME_TO_TRUST_A_LEAP
        until = self._trusts_date_from
        if until and not until - _TIME_TO_TRUST_A_LEAP <= now < until:
            self._trusts_date_from = None
        return self._trusts_date_from is None

    async def _next_sweep(self, now: datetime) -> datetime:
        sql = self._services.db.reader
        deadline = await stored_clocks.next_deadline(sql, now)
        rest = (deadline - now) * _SHARE_OF_TIME_LEFT if deadline else _LONGEST_REST
        is_doubtful = self._trusts_date_from is not None
        self.rest = _LEAST_REST if is_doubtful else max(_LEAST_REST, min(rest, _LONGEST_REST))
        due = (
            deadline,
            await stored_clocks.next_reminder(sql, now),
            self._trusts_date_from or await calendar.next_due(sql),
            await self._scrub(now),
        )
        return min(filter(None, (now + self.rest, *due)))

    async def _scrub(self, now: datetime) -> datetime | None:
        """Returns when to try again. A try that fails holds up writes for a second."""
        failed_at = self._scrub_failed_at
        if not (failed_at and failed_at <= now < failed_at + privacy.SCRUB_RETRY):
            failed_at = self._scrub_failed_at = None if await privacy.scrub(self._services) else now
        return failed_at and failed_at + privacy.SCRUB_RETRY


async def _stop_since_last_sweep(sql: Transaction, now: datetime) -> None:
    heartbeat = await meta.get(sql, meta.Key.HEARTBEAT)
    since = datetime.fromisoformat(heartbeat) if heartbeat else now
    if since > now:
        log.warning("The machine's clock has gone back %d s", (since - now).total_seconds())
        # These were changed after it went back, so their deadlines must not follow it.
        await stored_clocks.stop_changed_between(sql, now - _JUST_NOW, now)
        await notices.hurry(sql, About, now)
        await calendar.bring_challenges_back(sql, now, since - now)
        await announcements.bring_back(sql, now)
        await calendar.look_again(sql, now)
    await stored_clocks.stop_within(sql, Everywhere, since, now)


async def _stop_for(sql: Transaction, outages: dict[Extent, datetime], now: datetime) -> None:
    extents_by_start = defaultdict(list)
    for extent, since in outages.items():
        extents_by_start[min(since, now)].append(extent)
    for since, extents in extents_by_start.items():
        await stored_clocks.stop_within(sql, extents, since, now)


async def _follow_calendar(sql: Transaction, now: datetime) -> None:
    for challenge_id, server_id in await challenges.expire(sql, now):
        await notices.add(sql, About.CHALLENGE, server_id, challenge_id, now)
    await announcements.queue_due(sql, now)
    await champions.queue_due(sql, now)
    await reminders.queue_due(sql, now)
    await challenges.delete_expired_before(sql, now - KEPT_FOR)
    await daily.delete_spent_before(sql, days.earliest_current(now))
