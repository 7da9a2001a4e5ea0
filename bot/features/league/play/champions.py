"""Works out who has won a week or a month.

It is always read from the totals, so corrections reach it.
"""

from dataclasses import replace
from datetime import datetime

from bot.features.league.model.league import Crowning, League, LeagueJob, next_crowning
from bot.features.league.model.periods import Period, Span
from bot.features.league.play import leaderboards
from bot.features.league.store import champions, entries, standings
from bot.game.model.settings import RoleRefusal, Server
from bot.game.services import Services
from bot.game.store import servers
from bot.rules.daily import MAIN_DAILY
from bot.storage import jobs
from bot.storage.database import Reader, Transaction
from bot.storage.jobs import Job


async def is_closed(
    sql: Reader, server: Server, family: str, period: Period, now: datetime
) -> bool:
    """An outage, or a change of time zone, can keep an attempt open past its date here."""
    league, is_over = League(server.id, family), period.closes(server.zone) <= now
    return is_over and not await entries.count_unfinished(sql, league, period, now)


async def titles_of(services: Services, league: League, player_id: int) -> list[Period]:
    sql, now = services.db.reader, services.now()
    server = await servers.get(sql, league.server_id)
    led = await standings.periods_led(sql, league, player_id)
    return [period for period in led if await is_closed(sql, server, league.family, period, now)]


async def crowning(services: Services, server_id: int) -> Crowning:
    sql, now = services.db.reader, services.now()
    server = await servers.get(sql, server_id)
    week, winner_ids = Period.last_over(Span.WEEK, server.zone, now), None
    if await is_closed(sql, server, MAIN_DAILY, week, now):
        podium = (await leaderboards.first_page(sql, League(server_id, MAIN_DAILY), week)).podium
        winner_ids = [each.player.id for each in podium if each.rank == 1]
    return Crowning(server.champion_role_id, winner_ids, await champions.holders_in(sql, server_id))


async def roles_of(services: Services, player_id: int) -> list[tuple[int, int]]:
    """Return a server's id and a role's, for each that the bot has given them."""
    return await champions.roles_of(services.db.reader, player_id)


async def record_holder(
    services: Services, server_id: int, player_id: int, role_id: int, *, holds: bool
) -> None:
    async with services.db.transaction() as sql:
        await champions.set_holder(sql, server_id, player_id, role_id, holds=holds)


async def record_refusal(services: Services, server_id: int, refusal: RoleRefusal | None) -> None:
    """Store why the role could not be moved, or None once it has been."""
    async with services.db.transaction() as sql:
        server = await servers.get(sql, server_id)
        if server.role_refusal is not refusal:
            await servers.save(sql, replace(server, role_refusal=refusal))


async def enqueue_crowning(sql: Transaction, server_id: int, now: datetime) -> None:
    """Call this after anything that may change who should have the role."""
    server = await servers.get(sql, server_id)
    if server.champion_role_id or server.role_refusal or await champions.holders_in(sql, server_id):
        await jobs.enqueue(sql, LeagueJob.CROWNING, server_id, server_id, now)
    await jobs.schedule(sql, LeagueJob.NEW_WEEK, server_id, server_id, next_crowning(server, now))


async def begin_week(services: Services, job: Job) -> None:
    async with services.db.transaction() as sql:
        await enqueue_crowning(sql, job.server_id, services.now())
