"""Enqueues the morning post about the Daily when it is due, and gathers what it says."""

from dataclasses import replace
from datetime import date, datetime

from bot.features.daily.model import (
    LEFT_OUT_AFTER,
    QUIET_AFTER,
    Announcement,
    DailyJob,
    LeagueNews,
    next_announcement,
    owes_announcement,
)
from bot.features.daily.play.opponent import terms_for
from bot.features.daily.store import terms as stored_terms
from bot.features.league.model.league import League
from bot.features.league.model.periods import TITLED, Period, Span
from bot.features.league.play import leaderboards
from bot.features.league.play.champions import is_closed
from bot.features.league.store import champions, entries
from bot.game import servers
from bot.game.model.days import DAY
from bot.game.model.settings import Server
from bot.game.services import Services
from bot.game.store import servers as stored_servers
from bot.rules import FAMILIES, read_record
from bot.storage import jobs
from bot.storage.database import Reader, Transaction
from bot.storage.jobs import Job


async def schedule(sql: Transaction, server: Server, now: datetime) -> None:
    await jobs.schedule(sql, DailyJob.MORNING, server.id, server.id, next_announcement(server, now))


async def begin_morning(services: Services, job: Job) -> None:
    """Enqueue today's announcement. The days that were missed in an outage stay missed."""
    async with services.db.transaction() as sql:
        server, now = await stored_servers.get(sql, job.server_id), services.now()
        # It is run before it is owed when the machine's clock has gone back.
        if server.announce_channel_id and job.owed_from <= now and owes_announcement(server, now):
            today = server.today(now)
            if any([await _is_played(sql, server, each, today - QUIET_AFTER) for each in FAMILIES]):
                await _enqueue(sql, server, today, now)
            server = replace(server, announced_day=today)
            await stored_servers.save(sql, server)
        await schedule(sql, server, now)


async def _enqueue(sql: Transaction, server: Server, today: date, now: datetime) -> None:
    kind = DailyJob.ANNOUNCEMENT
    await jobs.enqueue(sql, kind, server.id, server.id, now, revision=today.toordinal())
    for family in FAMILIES:
        await terms_for(sql, family, today, now)
        for span in TITLED:
            period = Period.last_over(span, server.zone, now)
            await champions.assign_podium(sql, League(server.id, family), period, today)


async def _is_played(sql: Reader, server: Server, family: str, since: date) -> bool:
    """A server that has only just asked for announcements has the benefit of the doubt."""
    is_new = server.announcing_since is not None and server.announcing_since >= since
    return is_new or await entries.is_played_since(sql, League(server.id, family), since)


async def prepare(services: Services, server_id: int, day: date) -> Announcement | None:
    """Gather it, or return None if the day has passed or announcements have been turned off."""
    server = await stored_servers.get(services.db.reader, server_id)
    if not (server.announce_channel_id and day == server.today(services.now())):
        return None
    leagues = {
        family: news for family in FAMILIES if (news := await _news(services, server, family, day))
    }
    if not leagues:
        return None
    return Announcement(server.announce_channel_id, server.announce_role_id, day, leagues)


async def record_sent(services: Services, server_id: int, sent: Announcement) -> None:
    for family, news in sent.leagues.items():
        for period in news.podiums:
            async with services.db.transaction() as sql:
                await champions.set_named(sql, League(server_id, family), period)


async def _news(services: Services, server: Server, family: str, day: date) -> LeagueNews | None:
    """Return None for a Daily that the server has given up, unless it has champions to name."""
    sql, league = services.db.reader, League(server.id, family)
    terms = await stored_terms.get(sql, family, day)
    if terms is None:  # The announcement was queued by a release that had no such Daily.
        return None
    yesterday = Period(Span.DAY, day - DAY)
    news = LeagueNews(
        read_record(terms.opening),
        await leaderboards.first_page(sql, league, yesterday),
        await entries.server_streak(sql, league, day - DAY),
        await entries.count_unfinished(sql, league, yesterday, services.now()),
        {
            period: await leaderboards.first_page(sql, league, period)
            for period in await champions.podiums_for(sql, league, day)
            if await is_closed(sql, server, family, period, services.now())
        },
    )
    has_champions = any(page.podium for page in news.podiums.values())
    is_played = await _is_played(sql, server, family, day - LEFT_OUT_AFTER)
    return news if is_played or has_champions else None


async def follow_settings(sql: Transaction, before: Server, server: Server, now: datetime) -> None:
    await schedule(sql, server, now)


async def stop(services: Services, server_id: int) -> None:
    if (await servers.get(services, server_id)).announce_channel_id:
        await servers.change(services, server_id, announce_channel_id=None)
