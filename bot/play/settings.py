"""The settings that a server's managers can change."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from zoneinfo import ZoneInfo

from bot.model import days
from bot.model.days import TypedDate
from bot.model.server import Server
from bot.play import announcements, champions, dates, reminders
from bot.play.services import Services
from bot.store import excused_days, servers


async def get(services: Services, server_id: int) -> Server:
    return await servers.get(services.db.reader, server_id)


async def set_zone(services: Services, server_id: int, zone: ZoneInfo) -> Server:
    return await _change(services, server_id, lambda server: replace(server, zone=zone))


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
    services: Services,
    server_id: int,
    channel_id: int,
    hour: int | None = None,
    role_id: int | None = None,
    *,
    pings: bool = True,
) -> Server:
    """Keep the server's hour or role where none is given. Without `pings` it has none."""

    def edit(server: Server) -> Server:
        return replace(
            server,
            announce_channel_id=channel_id,
            announce_hour=hour or server.announce_hour,
            announce_role_id=(role_id or server.announce_role_id) if pings else None,
        )

    return await _change(services, server_id, edit)


async def stop_announcing(services: Services, server_id: int) -> Server:
    return await _change(
        services, server_id, lambda server: replace(server, announce_channel_id=None)
    )


async def read_day(
    services: Services, server_id: int, typed: TypedDate, *, may_be_ahead: bool = False
) -> date:
    today = (await get(services, server_id)).today(services.now())
    return dates.read_day(typed, today, may_be_ahead=may_be_ahead)


async def _change(services: Services, server_id: int, edit: Callable[[Server], Server]) -> Server:
    async with services.db.transaction() as sql:
        before, now = await servers.get(sql, server_id), services.now()
        server = edit(before)
        await servers.save(sql, server)
        await announcements.schedule(sql, server, now)
        await champions.enqueue_crowning(sql, server_id, now)
        if server.zone.key != before.zone.key:
            await excused_days.add(sql, server_id, days.cut_short(before.zone, server.zone, now))
            await reminders.reschedule_in(sql, server_id, now)
    return server
