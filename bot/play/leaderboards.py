"""A server's leaderboards, and the totals behind them."""

from collections.abc import Sequence
from datetime import date
from zoneinfo import ZoneInfo

from bot.model import days
from bot.model.game import Ending
from bot.model.league import DailyReport, Entry, streak
from bot.model.location import NO_SERVER
from bot.model.modes import Daily
from bot.model.server import DEFAULT_ZONE
from bot.model.standings import Leaderboard, Page, Ranking
from bot.play.services import Services
from bot.store import daily, servers, standings
from bot.store.database import Reader, Transaction
from bot.store.standings import Total

_ALL_TIME = "all"
_STREAK = "streak"


async def read(
    services: Services, server_id: int, ranking: Ranking, number: int, player_id: int
) -> Leaderboard:
    sql = services.db.reader
    today = (await servers.get(sql, server_id)).today(services.now())
    if ranking.is_rating:
        page = await standings.page_of_ratings(sql, server_id, ranking, number, player_id)
        return Leaderboard(ranking, today, page, can_join=page.own is None)
    period = {
        Ranking.TODAY: _day(today),
        Ranking.YESTERDAY: _day(today - days.DAY),
        Ranking.WEEK: _week(today),
        Ranking.MONTH: _month(today),
        Ranking.ALL_TIME: _ALL_TIME,
        Ranking.STREAKS: _STREAK,
    }[ranking]
    since = today - days.DAY if ranking is Ranking.STREAKS else date.min
    page = await standings.page_of_totals(sql, server_id, period, since, number, player_id)
    can_join = page.own is None and await _would_count(
        services, server_id, ranking, today, player_id
    )
    return Leaderboard(ranking, today, page, can_join)


async def _would_count(
    services: Services, server_id: int, ranking: Ranking, today: date, player_id: int
) -> bool:
    """Whether this player's Daily for today can still reach the leaderboard."""
    sql, key = services.db.reader, services.player_key(player_id)
    if (
        ranking is Ranking.YESTERDAY
        or _is_barred(today, await daily.disqualified_days(sql, server_id, key))
        or await daily.is_spent(sql, key, today)
    ):
        return False
    if ranking is Ranking.STREAKS:
        results = await daily.results_of(sql, player_id)
        return all(result.played_out for result in results if result.day == today)
    return True


async def for_day(services: Services, server_id: int, day: date, player_id: int = 0) -> Page:
    sql = services.db.reader
    return await standings.page_of_totals(sql, server_id, _day(day), date.min, 0, player_id)


async def zone_for(sql: Reader, server_id: int, player_id: int) -> ZoneInfo:
    """The one in which this player's Daily turns."""
    if server_id == NO_SERVER:
        return await daily.last_zone(sql, player_id) or DEFAULT_ZONE
    return (await servers.get(sql, server_id)).zone


async def report(services: Services, game: Daily, server_id: int) -> DailyReport:
    sql, player_id = services.db.reader, game.person.id
    results = [each for each in await daily.results_of(sql, player_id) if each.day <= game.day]
    page = None
    if server_id != NO_SERVER:
        page = await for_day(services, server_id, game.day, player_id)
    barred = await daily.disqualified_days(sql, server_id, services.player_key(player_id))
    next_opens = days.next_midnight(await zone_for(sql, server_id, player_id), game.day)
    return DailyReport(
        page,
        _is_barred(game.day, barred),
        streak(results),
        next_opens if next_opens > services.now() else None,
    )


async def record_result(services: Services, sql: Transaction, game: Daily) -> None:
    """Put a finished Daily on the leaderboards of each server that it was entered in."""
    player_id = game.person.id
    result = Entry(game.day, game.score or 0, game.ending is Ending.PLAYED_OUT)
    for server_id in await daily.fill_entries(sql, player_id, result):
        changed = (*_periods(game.day), _STREAK)
        every = totals(await _counted(services, sql, server_id, player_id))
        touched = [total for total in every if total.period in changed]
        await standings.save_totals(sql, server_id, player_id, touched)


async def recount(services: Services, sql: Transaction, server_id: int, player_id: int) -> None:
    await standings.delete_totals(sql, server_id, player_id)
    entries = await _counted(services, sql, server_id, player_id)
    await standings.save_totals(sql, server_id, player_id, totals(entries))


def totals(entries: Sequence[Entry]) -> list[Total]:
    """One player's place on every leaderboard, from their entries in date order."""
    if not entries:
        return []
    by_period: dict[str, list[Entry]] = {}
    for entry in entries:
        for period in _periods(entry.day):
            by_period.setdefault(period, []).append(entry)
    sums = [
        Total(period, sum(entry.score for entry in group), len(group), group[-1].day)
        for period, group in by_period.items()
    ]
    run = streak(entries)
    return [*sums, Total(_STREAK, run, run, entries[-1].day if run else date.min)]


def _is_barred(day: date, disqualified_days: set[str]) -> bool:
    return daily.EVERY_DAY in disqualified_days or str(day) in disqualified_days


async def _counted(
    services: Services, sql: Transaction, server_id: int, player_id: int
) -> list[Entry]:
    barred = await daily.disqualified_days(sql, server_id, services.player_key(player_id))
    entries = await daily.entries_of(sql, server_id, player_id)
    return [entry for entry in entries if not _is_barred(entry.day, barred)]


def _periods(day: date) -> tuple[str, ...]:
    return _day(day), _week(day), _month(day), _ALL_TIME


def _day(day: date) -> str:
    return f"d{day}"


def _week(day: date) -> str:
    return f"w{day - day.weekday() * days.DAY}"


def _month(day: date) -> str:
    return f"m{day.replace(day=1)}"
