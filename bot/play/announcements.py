"""The morning post about the Daily: when it is due, and what it says."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from bot.model.notices import About
from bot.play import days, leaderboards
from bot.play.daily import terms_for
from bot.play.services import Services
from bot.rules import Position, read_record
from bot.store import calendar, daily, notices, servers
from bot.store.database import Transaction
from bot.store.servers import Server
from bot.store.standings import Page


@dataclass(frozen=True, slots=True)
class Announcement:
    channel_id: int
    day: date
    opening: Position
    yesterday: Page
    server_streak: int
    unfinished: int
    """Yesterday's attempts that an outage has kept open."""


def next_time(server: Server, now: datetime) -> datetime | None:
    if server.announce_channel_id is None:
        return None
    day = days.date_in(server.zone, now)
    while _time_on(server, day) <= now or _was_announced(server, day):
        day += days.DAY
    return _time_on(server, day)


async def queue_due(sql: Transaction, now: datetime) -> None:
    """Only today's is ever queued: the days missed in an outage stay missed."""
    for server in await servers.due_to_announce(sql, now):
        today = days.date_in(server.zone, now)
        if _time_on(server, today) <= now and not _was_announced(server, today):
            await terms_for(sql, today)
            await notices.add(
                sql, About.ANNOUNCEMENT, server.id, server.id, now, revision=today.toordinal()
            )
            server = replace(server, announced_day=today)
        await servers.save(sql, replace(server, announce_at=next_time(server, now)))


async def bring_back(sql: Transaction, now: datetime) -> None:
    """After the machine's clock has gone back."""
    for server_id in await calendar.servers_announcing_after(sql, now + days.DAY):
        server = await servers.get(sql, server_id)
        await servers.save(sql, replace(server, announce_at=next_time(server, now)))


async def prepare(services: Services, server_id: int, day: date) -> Announcement | None:
    """None if the day has passed, or announcements have been turned off, since it was queued."""
    sql = services.db.reader
    server = await servers.get(sql, server_id)
    terms = await daily.terms(sql, day)
    if not (
        terms and server.announce_channel_id and day == days.date_in(server.zone, services.now())
    ):
        return None
    return Announcement(
        server.announce_channel_id,
        day,
        read_record(terms.opening),
        await leaderboards.for_day(services, server_id, day - days.DAY),
        await daily.server_streak(sql, server_id, day - days.DAY),
        await daily.count_unfinished(sql, server_id, day - days.DAY),
    )


def _was_announced(server: Server, day: date) -> bool:
    """A change of zone can put the date back by two days. Any more was a wrong clock."""
    return server.announced_day is not None and day <= server.announced_day <= day + 2 * days.DAY


def _time_on(server: Server, day: date) -> datetime:
    """Never while yesterday's attempts can still be finished."""
    return max(
        days.at_hour(server.zone, day, server.announce_hour),
        days.deadline(server.zone, day - days.DAY),
    )
