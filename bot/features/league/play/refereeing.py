"""Lets managers keep a server's competitions honest, by an audit and by putting a member out."""

from collections import Counter
from datetime import date, datetime

from bot.features.league import refusals
from bot.features.league.model.league import AuditLine, Exclusion, League, LeagueJob
from bot.features.league.play import champions, leaderboards
from bot.features.league.store import attempts, disqualifications, entries, excused_days
from bot.game import bans
from bot.game.events import Event
from bot.game.model import days
from bot.game.model.location import NO_SERVER
from bot.game.model.refusals import Refusal
from bot.game.model.settings import Server
from bot.game.services import Services
from bot.game.store import members
from bot.rules.daily import OPENING_MOVES
from bot.storage import jobs
from bot.storage.database import Transaction
from bot.storage.jobs import Job

ruling_made = Event[[Services, Transaction, int, int], None]()
"""In the server with the first id, the member with the second has been put out or reinstated."""
member_removed = Event[[Transaction, int, int], None]()
"""That ruling also took them off the server's lists."""


async def audit(services: Services, league: League, day: date) -> list[AuditLine]:
    attempts = await entries.audit(services.db.reader, league, day)
    barred = await disqualifications.keys_on(services.db.reader, league.server_id, day)
    records = Counter(a.record for a in attempts if a.record.count(" ") > OPENING_MOVES)
    repeated = (record for record, count in records.items() if count > 1)
    groups = {record: number for number, record in enumerate(repeated, 1)}
    return [
        AuditLine(
            attempt,
            groups.get(attempt.record),
            services.player_key(attempt.player.id) in barred,
        )
        for attempt in attempts
    ]


async def who_is_out(services: Services, server_id: int) -> list[Exclusion]:
    return await disqualifications.in_server(services.db.reader, server_id)


async def disqualify(services: Services, server_id: int, player_id: int, day: date | None) -> None:
    """Take a member off both Dailies for one date, or with None out of every competition."""
    async with services.db.transaction() as sql:
        await _put_out(services, sql, server_id, player_id, day)


async def remove(services: Services, server_id: int, player_id: int) -> None:
    """Disqualify a member, and hide their ratings and their rows in the audit and the export."""
    async with services.db.transaction() as sql:
        if not await members.set_removed(sql, server_id, player_id, removed=True):
            raise Refusal(refusals.NOT_ON_THE_BOARDS)
        await member_removed.tell(sql, server_id, player_id)
        await _put_out(services, sql, server_id, player_id, None, is_removal=True)


async def ban(services: Services, server_id: int, player_id: int, manager_id: int) -> None:
    """Keep a member from the bot in this server, and so out of every competition there."""
    async with services.db.transaction() as sql:
        await bans.impose(services, sql, server_id, player_id, manager_id)
        await _put_out(services, sql, server_id, player_id, None)
    await bans.reload(services)


async def reinstate(services: Services, server_id: int, player_id: int) -> None:
    """Undo a disqualification, a removal or a ban."""
    async with services.db.transaction() as sql:
        was_out = await disqualifications.remove(sql, server_id, services.player_key(player_id))
        was_hidden = await members.set_removed(sql, server_id, player_id, removed=False)
        if not (was_out or was_hidden):
            raise Refusal(refusals.NOT_DISQUALIFIED)
        await bans.lift(services, sql, server_id, player_id)
        await _recount(services, sql, server_id, player_id)
    await bans.reload(services)


async def _put_out(
    services: Services,
    sql: Transaction,
    server_id: int,
    player_id: int,
    day: date | None,
    *,
    is_removal: bool = False,
) -> None:
    key = services.player_key(player_id)
    await disqualifications.add(sql, server_id, player_id, key, day, is_removal=is_removal)
    await _recount(services, sql, server_id, player_id)


async def _recount(services: Services, sql: Transaction, server_id: int, player_id: int) -> None:
    await leaderboards.recount(services, sql, server_id, player_id)
    await champions.enqueue_crowning(sql, server_id, services.now())
    await ruling_made.tell(services, sql, server_id, player_id)


async def follow_settings(sql: Transaction, before: Server, server: Server, now: datetime) -> None:
    await champions.enqueue_crowning(sql, server.id, now)
    await excused_days.add(sql, server.id, days.cut_short(before.zone, server.zone, now))


async def forget(services: Services, sql: Transaction, player_id: int) -> None:
    """Keep only a keyed hash, which holds a ruling and stops a second attempt at a Daily."""
    current = days.earliest_current(services.now())
    await attempts.set_spent(sql, player_id, services.player_key(player_id), current)
    await jobs.schedule(sql, LeagueJob.FORGET_ATTEMPTS, NO_SERVER, "", days.public_from(current))
    await disqualifications.make_anonymous(sql, player_id)
    for server_id in await members.servers_of(sql, player_id):
        await champions.enqueue_crowning(sql, server_id, services.now())


async def forget_attempts(services: Services, job: Job) -> None:
    """Delete the hashes that stopped a second attempt at a Daily, once its date is over."""
    async with services.db.transaction() as sql:
        current = days.earliest_current(services.now())
        if await attempts.delete_spent_before(sql, current):
            moment = days.public_from(current)
            await jobs.schedule(sql, LeagueJob.FORGET_ATTEMPTS, NO_SERVER, "", moment)
