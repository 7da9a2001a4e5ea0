"""A server's leaderboards, and the totals behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from bot.model.game import Ending, Game
from bot.play import days
from bot.play.services import Services
from bot.store import daily, servers, standings
from bot.store.daily import Entry
from bot.store.database import Transaction
from bot.store.standings import Page, Total

_ALL_TIME = "all"
_STREAK = "streak"


class Ranking(StrEnum):
    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    MONTH = "month"
    ALL_TIME = "all-time"
    STREAKS = "streaks"
    ULTIMATE = "ultimate"
    QUANTUM = "quantum"

    @property
    def is_rating(self) -> bool:
        return self in (Ranking.ULTIMATE, Ranking.QUANTUM)


@dataclass(frozen=True, slots=True)
class Leaderboard:
    board: Ranking
    today: date
    page: Page
    can_join: bool
    """Whether the viewer is off this board, and playing now would put them on it."""


async def read(
    services: Services, server_id: int, board: Ranking, number: int, player_id: int
) -> Leaderboard:
    sql = services.db.reader
    today = days.date_in((await servers.get(sql, server_id)).zone, services.now())
    if board.is_rating:
        page = await standings.page_of_ratings(sql, server_id, board, number, player_id)
        return Leaderboard(board, today, page, can_join=page.own is None)
    period = {
        Ranking.TODAY: _day(today),
        Ranking.YESTERDAY: _day(today - days.DAY),
        Ranking.WEEK: _week(today),
        Ranking.MONTH: _month(today),
        Ranking.ALL_TIME: _ALL_TIME,
        Ranking.STREAKS: _STREAK,
    }[board]
    since = today - days.DAY if board is Ranking.STREAKS else date.min
    page = await standings.page_of_totals(sql, server_id, period, since, number, player_id)
    can_join = page.own is None and await _would_count(services, server_id, board, today, player_id)
    return Leaderboard(board, today, page, can_join)


async def _would_count(
    services: Services, server_id: int, board: Ranking, today: date, player_id: int
) -> bool:
    """Whether this player's Daily for today can still reach the board."""
    sql, key = services.db.reader, services.player_key(player_id)
    if (
        board is Ranking.YESTERDAY
        or is_barred(today, await daily.disqualified_days(sql, server_id, key))
        or await daily.is_spent(sql, key, today)
    ):
        return False
    if board is Ranking.STREAKS:
        results = await daily.results_of(sql, player_id)
        return all(result.played_out for result in results if result.day == today)
    return True


async def for_day(services: Services, server_id: int, day: date, player_id: int = 0) -> Page:
    sql = services.db.reader
    return await standings.page_of_totals(sql, server_id, _day(day), date.min, 0, player_id)


async def record_result(services: Services, sql: Transaction, game: Game) -> None:
    """Put a finished Daily on the boards of each server that it was entered in."""
    assert game.day
    player_id = game.people[0].id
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
    """One player's place on every board, from their entries in date order."""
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


def streak(entries: Sequence[Entry]) -> int:
    """The consecutive dates played to the end, counting back from the last entry."""
    for length, entry in enumerate(reversed(entries)):
        if not entry.played_out or entry.day != entries[-1].day - length * days.DAY:
            return length
    return len(entries)


def is_barred(day: date, disqualified_days: set[str]) -> bool:
    return daily.EVERY_DAY in disqualified_days or str(day) in disqualified_days


async def _counted(
    services: Services, sql: Transaction, server_id: int, player_id: int
) -> list[Entry]:
    barred = await daily.disqualified_days(sql, server_id, services.player_key(player_id))
    entries = await daily.entries_of(sql, server_id, player_id)
    return [entry for entry in entries if not is_barred(entry.day, barred)]


def _periods(day: date) -> tuple[str, ...]:
    return _day(day), _week(day), _month(day), _ALL_TIME


def _day(day: date) -> str:
    return f"d{day}"


def _week(day: date) -> str:
    return f"w{day - day.weekday() * days.DAY}"


def _month(day: date) -> str:
    return f"m{day.replace(day=1)}"
