"""After a long outage, matches are given their time a few at once, so that boards show it."""

from datetime import datetime, timedelta

from bot.game import clocks
from bot.game.model.clock import ALWAYS_NOTICEABLE, Pace
from bot.game.model.jobs import GameJob, catching_up_lane
from bot.game.model.location import NO_SERVER
from bot.game.model.outages import SHARD_SHIFT, InServer, OnShard, Outage
from bot.game.services import Services
from bot.game.store import clocks as stored_clocks
from bot.game.store import outages
from bot.storage import jobs
from bot.storage.database import Transaction
from bot.storage.jobs import Job

_AT_ONCE = 10
_BETWEEN_CLEARINGS = timedelta(days=1)


async def begin(services: Services, sql: Transaction, outage: Outage, now: datetime) -> None:
    """Enqueue a job for each pace at which the outage has left boards noticeably wrong."""
    only_in = outage.extent.id if isinstance(outage.extent, InServer) else NO_SERVER
    lost = _length_with_its_neighbours(services, outage, only_in)
    for pace in (each for each in Pace if each.allowance.is_noticeable(lost)):
        lane = catching_up_lane(pace.allowance)
        await jobs.enqueue(sql, GameJob.CATCH_UP, only_in, f"{pace} {only_in}", now, lane=lane)
    await jobs.enqueue(
        sql, GameJob.FORGET_OUTAGES, NO_SERVER, "", now, delay=_BETWEEN_CLEARINGS, replaces=False
    )


async def go_on(services: Services, job: Job) -> None:
    """Attend to a few matches. The job then waits behind their redraws, which sets its speed."""
    pace = Pace(job.subject.split()[0])
    behind = await stored_clocks.behind(
        services.db.reader, pace, job.server_id, job.owed_from, job.revision, _AT_ONCE
    )
    if not behind:
        return
    async with services.db.transaction() as sql:
        for game_id in behind.values():
            await clocks.attend(services, sql, game_id)
        await jobs.advance(sql, job, max(behind), services.now())


async def forget_old_outages(services: Services, job: Job) -> None:
    """Drop those that every open game has been given its time for."""
    now = services.now()
    counted_to = min(await stored_clocks.earliest_counted(services.db.reader) or now, now)
    async with services.db.transaction() as sql:
        await outages.delete(sql, counted_to)
    services.outages.forget_before(counted_to)


def _length_with_its_neighbours(services: Services, outage: Outage, server_id: int) -> timedelta:
    """A restart is several outages in a row. Only the last to end has a length."""
    if isinstance(outage.extent, OnShard):
        server_id = (outage.extent.number + outage.extent.count) << SHARD_SHIFT
    spells = services.outages.spells(server_id, outage.since - ALWAYS_NOTICEABLE)
    whole = (until - since for since, until in spells if until and since <= outage.since <= until)
    return next(whole, timedelta())
