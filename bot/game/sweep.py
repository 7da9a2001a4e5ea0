"""The sweep is the bot's pulse. It records that the bot is there, and every outage.

A gap between two sweeps is itself an outage, whether of a crash, a sleep or a leap of the clock.
"""

import logging
import time
from datetime import UTC, datetime, timedelta

from bot.game import catching_up, events, round
from bot.game.model.outages import Everywhere, Outage
from bot.game.services import Services
from bot.game.store import clocks, outages
from bot.storage import meta
from bot.storage.database import Transaction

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
_NEVER = datetime.max.replace(tzinfo=UTC)


class Sweeper:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.rest = _LEAST_REST
        """The bot may go this long without checking that players can move."""
        self._swept_at: datetime | None = None
        self._swept_at_tick = 0.0
        self._rest_planned = timedelta()
        self._expected_by = _NEVER
        self._has_failed = False
        self._trusts_date_from: datetime | None = None

    @property
    def trusts_date(self) -> bool:
        """A clock that leaps may be wrong, and an announcement cannot be taken back."""
        return self._trusts_date_from is None

    def expect_by(self, moment: datetime) -> None:
        """The rest is to end early, as for a new game, so a stall is counted from then."""
        self._expected_by = min(self._expected_by, max(moment, self._services.now()))

    async def sweep(self, *, is_last: bool = False) -> datetime:
        """Return the time by which to sweep again."""
        services, now, tick = self._services, self._services.now(), time.monotonic()
        known = services.outages
        if (last := self._swept_at) and last <= now < last + _BETWEEN_SWEEPS and not is_last:
            return last + _BETWEEN_SWEEPS
        is_steady, last = self._is_steady(now, tick), last or await self._last_stored() or now
        self._check_date(now)
        self._has_failed, self._expected_by = True, _NEVER
        if not is_steady and last < now:
            known.add(Outage(Everywhere.BOT_AWAY, last, now))
        async with services.db.transaction() as sql:
            if now < last:
                await self._go_back(sql, now, last - now)
            ended = [*known.unsaved]
            going_on = (Outage(extent, since, now) for extent, since in known.current.items())
            await outages.save(sql, [*ended, *going_on])
            for outage in ended:
                await catching_up.begin(services, sql, outage, services.now())
            await meta.put(sql, meta.Key.HEARTBEAT, now.isoformat())
        del known.unsaved[: len(ended)]  # More may have ended meanwhile.
        due = max(now + _BETWEEN_SWEEPS, await self._next_sweep(now))
        self._swept_at, self._swept_at_tick, self._rest_planned = now, tick, due - now
        self._has_failed = False
        return due

    async def _last_stored(self) -> datetime | None:
        heartbeat = await meta.get(self._services.db.reader, meta.Key.HEARTBEAT)
        return datetime.fromisoformat(heartbeat) if heartbeat else None

    async def _go_back(self, sql: Transaction, now: datetime, by: timedelta) -> None:
        log.warning("The machine's clock has gone back %d s", by.total_seconds())
        self._services.outages.go_back(now, by)
        await outages.delete(sql)
        await outages.save(sql, self._services.outages.past)
        await round.turn_clocks_back(sql, now, by)
        await events.clock_went_back.tell(sql, now, by)

    def _is_steady(self, now: datetime, tick: float) -> bool:
        """Return False after a start, a stall, a failed write, or a jump of the machine's clock."""
        if self._swept_at is None or self._has_failed:
            return False
        passed = now - self._swept_at
        drift = passed.total_seconds() - (tick - self._swept_at_tick)
        # A busy bot is always being woken, and that alone must not make it look stalled.
        rest = min(self._rest_planned, max(self._expected_by - self._swept_at, _LEAST_REST))
        is_on_time = timedelta() <= passed <= rest + _STALL
        return is_on_time and abs(drift) <= _DRIFT_SECONDS

    def _check_date(self, now: datetime) -> None:
        if self._swept_at and now - self._swept_at > self._rest_planned + _SUSPICIOUS_LEAP:
            self._trusts_date_from = now + _TIME_TO_TRUST_A_LEAP
        until = self._trusts_date_from
        if until and not until - _TIME_TO_TRUST_A_LEAP <= now < until:
            self._trusts_date_from = None

    async def _next_sweep(self, now: datetime) -> datetime:
        deadline = await clocks.next_deadline(self._services.db.reader, now)
        rest = (deadline - now) * _SHARE_OF_TIME_LEFT if deadline else _LONGEST_REST
        self.rest = max(_LEAST_REST, min(rest, _LONGEST_REST)) if self.trusts_date else _LEAST_REST
        return now + self.rest
