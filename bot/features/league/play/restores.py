"""Finds who was given a champion's role after a backup that has been restored.

Discord lists a role's holders only for bots with a privileged intent. So unless the restore could
read them from the database that it replaced, each recent player is asked about.
"""

from datetime import timedelta

from bot.features.league.model.league import LeagueJob
from bot.features.league.play.champions import enqueue_crowning
from bot.features.league.store import champions, entries
from bot.game.services import Services
from bot.storage import jobs, meta
from bot.storage.database import Transaction
from bot.storage.jobs import Job

_WEEK = timedelta(weeks=1)
_RECENT = 4 * _WEEK
"""Those who played this long before the backup are asked about, and for this long afterwards."""
_ASKED_AT_ONCE = 10


async def crown_again(services: Services, sql: Transaction) -> None:
    knows_holders, now = await meta.take(sql, meta.Key.ROLES_CARRIED), services.now()
    for server_id in await champions.servers_with_a_role(sql):
        await enqueue_crowning(sql, server_id, now)
        if not knows_holders:
            await jobs.enqueue(sql, LeagueJob.ROLE_SEARCH, server_id, server_id, now)


async def next_to_ask_about(services: Services, job: Job) -> list[int]:
    assert services.lost_time
    since = (services.lost_time.since - _RECENT).date()
    sql = services.db.reader
    return await entries.players_since(sql, job.server_id, since, job.revision, _ASKED_AT_ONCE)


async def search_on(services: Services, job: Job, asked: list[int]) -> None:
    """Once all are asked, start again in a week: the backup may never have known the holder."""
    lost, now, server_id = services.lost_time, services.now(), job.server_id
    assert lost
    async with services.db.transaction() as sql:
        if asked:
            await jobs.advance(sql, job, asked[-1], now)
            return
        await enqueue_crowning(sql, server_id, now)
        if now < lost.until + _RECENT:
            await jobs.schedule(sql, LeagueJob.ROLE_SEARCH, server_id, server_id, now + _WEEK)
