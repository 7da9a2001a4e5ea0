"""What a server's managers can change, and the checks that they can make on the Daily."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from zoneinfo import ZoneInfo

from bot.model.league import AuditLine, League
from bot.model.modes import Daily
from bot.model.refusals import Refusal, Why
from bot.model.server import Server
from bot.play import champions, dates, leaderboards, tournaments
from bot.play.services import Services
from bot.store import daily, members, reminders, servers
from bot.store.database import Transaction


async def get(services: Services, server_id: int) -> Server:
    return await servers.get(services.db.reader, server_id)


async def set_zone(services: Services, server_id: int, zone: ZoneInfo) -> Server:
    server = await _change(services, server_id, lambda server: replace(server, zone=zone))
    async with services.db.transaction() as sql:
        await reminders.look_again_in(sql, server_id, services.now())
    return server


async def set_champion_role(services: Services, server_id: int, role_id: int | None) -> Server:
    return await _change(
        services, server_id, lambda server: replace(server, champion_role_id=role_id)
    )


async def set_threads(services: Services, server_id: int, *, enabled: bool) -> Server:
    return await _change(services, server_id, lambda server: replace(server, threads=enabled))


async def set_private_practice(services: Services, server_id: int, *, enabled: bool) -> Server:
    return await _change(
        services, server_id, lambda server: replace(server, private_practice=enabled)
    )


async def announce_in(
    services: Services, server_id: int, channel_id: int, hour: int | None, role_id: int | None
) -> Server:
    """With no hour, the server keeps the one that it has. With no role, nobody is pinged."""

    def edit(server: Server) -> Server:
        chosen = server.announce_hour if hour is None else hour
        return replace(
            server, announce_channel_id=channel_id, announce_hour=chosen, announce_role_id=role_id
        )

    return await _change(services, server_id, edit)


async def stop_announcing(services: Services, server_id: int) -> Server:
    return await _change(
        services, server_id, lambda server: replace(server, announce_channel_id=None)
    )


async def read_day(services: Services, server_id: int, typed: str) -> date:
    return dates.read_day(typed, (await get(services, server_id)).today(services.now()))


async def audit(services: Services, league: League, day: date) -> list[AuditLine]:
    attempts = await daily.audit(services.db.reader, league, day)
    barred = await daily.disqualified_on(services.db.reader, league.server_id, day)
    records = Counter(a.record for a in attempts if a.record.count(" ") > Daily.given_moves)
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


async def disqualify(services: Services, server_id: int, player_id: int, day: date | None) -> None:
    """From both Dailies: for one date, or with None for every date, past and future."""
    async with services.db.transaction() as sql:
        await daily.disqualify(sql, server_id, services.player_key(player_id), day)
        await _recount(services, sql, server_id, player_id)


async def remove(services: Services, server_id: int, player_id: int) -> None:
    """Off every board of this server, and out of its tournament."""
    async with services.db.transaction() as sql:
        if not await members.set_removed(sql, server_id, player_id, removed=True):
            raise Refusal(Why.NOT_ON_THE_BOARDS)
        await _recount(services, sql, server_id, player_id)
        await reminders.delete_in(sql, server_id, player_id)
        await tournaments.pause_everywhere(sql, player_id, services.now(), only_in=server_id)


async def reinstate(services: Services, server_id: int, player_id: int) -> None:
    """Undoes a disqualification or a removal."""
    async with services.db.transaction() as sql:
        was_disqualified = await daily.reinstate(sql, server_id, services.player_key(player_id))
        was_removed = await members.set_removed(sql, server_id, player_id, removed=False)
        if not (was_disqualified or was_removed):
            raise Refusal(Why.NOT_DISQUALIFIED)
        await _recount(services, sql, server_id, player_id)


async def _recount(services: Services, sql: Transaction, server_id: int, player_id: int) -> None:
    await leaderboards.recount(services, sql, server_id, player_id)
    await champions.expect_crowning(sql, server_id, services.now())


async def _change(services: Services, server_id: int, edit: Callable[[Server], Server]) -> Server:
    async with services.db.transaction() as sql:
        server = edit(await servers.get(sql, server_id)).rescheduled(services.now())
        await servers.save(sql, server)
        await champions.expect_crowning(sql, server_id, services.now())
    return server
