"""Chooses which jobs to do next, and decides what a failure of one means."""

from collections import Counter
from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from bot.game import clocks, events
from bot.game.model.game import split_key
from bot.game.model.jobs import TELLING_OF_A_TURN, GameJob
from bot.game.model.outages import Everywhere
from bot.game.services import Services
from bot.game.store import clocks as stored_clocks
from bot.game.store.outages import holding_back_jobs
from bot.storage import jobs, meta
from bot.storage.jobs import Job, Lane

_ROOM = {
    Lane.LIVE: 24,
    Lane.PAIRINGS: 4,
    Lane.POSTS: 8,
    Lane.BULK: 10,
    Lane.EXPIRIES: 4,
    Lane.TIMERS: 4,
}
"""So few jobs are in hand that a request waits about a second at most for Discord's limit."""
_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=5), timedelta(minutes=2)
_MOST_DOUBLINGS = 10
_ATTEMPTS_THAT_SHOW_AN_OUTAGE = 3
_LONG_AGO = datetime.fromtimestamp(0, UTC)


async def take(
    services: Services, in_hand: Collection[Job], now: datetime, *, trusts_date: bool = True
) -> list[Job]:
    """Return the jobs that are due and have room, leaving out servers that cannot be reached."""
    outages, taken = [*services.outages.current], Counter(job.lane for job in in_hand)
    if any(isinstance(extent, Everywhere) for extent in outages):
        return []
    room = {lane: most - taken[lane] for lane, most in _ROOM.items()}
    if not trusts_date:
        room[Lane.TIMERS] = 0
    ids, held_back = [job.id for job in in_hand], holding_back_jobs(outages)
    if not (due := await jobs.due(services.db.reader, room, now, in_hand=ids, held_back=held_back)):
        return []
    async with services.db.transaction() as sql:
        return await jobs.take(sql, due)


async def next_due(services: Services, after: datetime) -> datetime | None:
    return await jobs.next_due(services.db.reader, after)


async def longest_waits(services: Services) -> dict[Lane, timedelta]:
    """Leave out the jobs of servers that cannot be reached."""
    held_back = holding_back_jobs([*services.outages.current])
    return await jobs.longest_waits(services.db.reader, services.now(), held_back)


async def settle(services: Services, job: Job) -> None:
    async with services.db.transaction() as sql:
        await jobs.remove(sql, job)
        if job.kind in TELLING_OF_A_TURN:
            game_id, _ = split_key(job.subject)
            await stored_clocks.look_again_if_stopped(sql, game_id, services.now())


async def retry_later(services: Services, job: Job, at_least: timedelta = timedelta()) -> None:
    now = services.now()
    pause = min(_FIRST_RETRY * 2 ** min(job.attempts - 1, _MOST_DOUBLINGS), _LONGEST_RETRY)
    async with services.db.transaction() as sql:
        is_still_owed = await jobs.postpone(sql, job, now + max(pause, at_least))
        if is_still_owed and job.kind in (*TELLING_OF_A_TURN, GameJob.CLOCK):
            await clocks.stop(services, sql, job.subject, _failing_since(job, now))


def _failing_since(job: Job, now: datetime) -> datetime:
    """Before a ping nothing may have been sent there all turn, so an outage may have filled it."""
    if job.kind == GameJob.PING and job.attempts >= _ATTEMPTS_THAT_SHOW_AN_OUTAGE:
        return _LONG_AGO
    return now if job.kind == GameJob.CLOCK else min(job.owed_from, now)


async def retry_failed(services: Services) -> None:
    """Make failed jobs due at once, for when Discord answers again."""
    async with services.db.transaction() as sql:
        await jobs.hurry_failed(sql, services.now())


async def resume(services: Services) -> set[str]:
    """Take up what an earlier process left, and return the boards that it was changing."""
    async with services.db.transaction() as sql:
        if await meta.take(sql, meta.Key.RESTORED):
            await events.restored.tell(services, sql)
        await jobs.hurry_failed(sql, services.now())
        await jobs.hurry(sql, GameJob.BOARD, services.now())
        return await jobs.subjects(sql, GameJob.BOARD)
