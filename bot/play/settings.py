"""What a server's managers can change, and the checks that they can make on the Daily."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from zoneinfo import ZoneInfo

from bot.model import days
from bot.model.league import Attempt, AuditLine
from bot.model.modes import Daily
from bot.model.refusals import Refusal, Why
from bot.model.server import Server
from bot.play import leaderboards
from bot.play.services import Services
from bot.store import daily, servers


async def get(services: Services, server_id: int) -> Server:
    return await servers.get(services.db.reader, server_id)


async def set_zone(services: Services, server_id: int, zone: ZoneInfo) -> Server:
    return await _change(services, server_id, lambda server: replace(server, zone=zone))


async def set_threads(services: Services, server_id: int, *, enabled: bool) -> Server:
    return await _change(services, server_id, lambda server: replace(server, threads=enabled))


async def set_private_practice(services: Services, server_id: int, *, enabled: bool) -> Server:
    return await _change(
        services, server_id, lambda server: replace(server, private_practice=enabled)
    )


async def announce_in(
    services: Services, server_id: int, channel_id: int, hour: int | None
) -> Server:
    """With no hour, the server keeps the one that it has."""

    def edit(server: Server) -> Server:
        chosen = server.announce_hour if hour is None else hour
        return replace(server, announce_channel_id=channel_id, announce_hour=chosen)

    return await _change(services, server_id, edit)


async def stop_announcing(services: Services, server_id: int) -> Server:
    return await _change(
        services, server_id, lambda server: replace(server, announce_channel_id=None)
    )


async def read_day(services: Services, server_id: int, typed: str) -> date:
    today = (await get(services, server_id)).today(services.now())
    text = typed.strip().casefold()
    if text in ("today", "yesterday"):
        return today if text == "today" else today - days.DAY
    try:
        return date.fromisoformat(text.replace("/", "-"))
    except ValueError:
        raise Refusal(Why.UNREADABLE_DATE, example=today) from None


async def audit(services: Services, server_id: int, day: date) -> list[AuditLine]:
    attempts = await daily.audit(services.db.reader, server_id, day)
    barred = await daily.disqualified_on(services.db.reader, server_id, day)
    records = Counter(a.record for a in attempts if _own_moves(a))
    repeated = (record for record, count in records.items() if count > 1)
    groups = {record: number for number, record in enumerate(repeated, 1)}
    return [
        AuditLine(
            attempt,
            _own_moves(attempt),
            groups.get(attempt.record),
            services.player_key(attempt.player.id) in barred,
        )
        for attempt in attempts
    ]


async def disqualify(services: Services, server_id: int, player_id: int, day: date | None) -> None:
    """For one date, or with None for every date, past and future."""
    async with services.db.transaction() as sql:
        await daily.disqualify(sql, server_id, services.player_key(player_id), day)
        await leaderboards.recount(services, sql, server_id, player_id)


async def reinstate(services: Services, server_id: int, player_id: int) -> None:
    async with services.db.transaction() as sql:
        if not await daily.reinstate(sql, server_id, services.player_key(player_id)):
            raise Refusal(Why.NOT_DISQUALIFIED)
        await leaderboards.recount(services, sql, server_id, player_id)


def _own_moves(attempt: Attempt) -> int:
    return (attempt.record.count(" ") - Daily.given_moves + 1) // 2


async def _change(services: Services, server_id: int, edit: Callable[[Server], Server]) -> Server:
    async with services.db.transaction() as sql:
        server = edit(await servers.get(sql, server_id)).rescheduled(services.now())
        await servers.save(sql, server)
    return server
