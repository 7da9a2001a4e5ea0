"""A server's leaderboards, and the totals behind them."""

from collections.abc import Container, Sequence
from datetime import date
from zoneinfo import ZoneInfo

from bot.model import days
from bot.model.daily_rules import MAIN_DAILY
from bot.model.days import TypedDate
from bot.model.game import Ending
from bot.model.league import DailyReport, Entry, League, last_required, streaks
from bot.model.location import NO_SERVER
from bot.model.modes import Daily
from bot.model.periods import Period, Span
from bot.model.ratings import for_puzzles
from bot.model.refusals import Refusal, Why
from bot.model.server import DEFAULT_ZONE
from bot.model.standings import Leaderboard, Page, Ranking
from bot.model.tie_breaks import TieBreak
from bot.play import dates
from bot.play.services import Services
from bot.rules import FAMILIES
from bot.store import daily, disqualifications, excused_days, servers, standings
from bot.store.database import Reader, Transaction
from bot.store.standings import Total

_ALL_TIME = "all"
_STREAK = "streak"


async def choose(
    services: Services, server_id: int, ranking: Ranking | None, typed_date: TypedDate | None
) -> tuple[Ranking, date | None]:
    """The board and the date that /leaderboard's options mean."""
    if typed_date is None:
        return ranking or Ranking.TODAY, None
    if ranking and ranking.span is None:
        raise Refusal(Why.BOARD_HAS_NO_DATES)
    today = (await servers.get(services.db.reader, server_id)).today(services.now())
    typed = dates.read(typed_date, today)
    ranking = ranking or next(each for each in Ranking if each.span is typed.span)
    held = Period.holding(ranking.span or Span.DAY, typed.first)
    if held.last < typed.last:
        raise Refusal(Why.NOT_ONE_DAY, example=typed.first)
    if held.first > today:
        raise Refusal(Why.DATE_TO_COME, day=typed.first, today=today)
    return ranking, typed.first


async def read(
    services: Services,
    server_id: int,
    ranking: Ranking,
    number: int,
    player_id: int,
    day: date | None = None,
    family: str = MAIN_DAILY,
) -> Leaderboard:
    sql = services.db.reader
    today = (await servers.get(sql, server_id)).today(services.now())
    if ranking.is_rating:
        family = ranking if ranking in FAMILIES else family
        pool = for_puzzles(family) if ranking is Ranking.PUZZLES else family
        page = await standings.page_of_ratings(sql, server_id, pool, number, player_id)
        return Leaderboard(ranking, family, today, None, page, can_join=page.own is None)
    league, period = League(server_id, family), ranking.period(today, day)
    key, since = period.key if period else _ALL_TIME, date.min
    if ranking is Ranking.STREAKS:
        key, since = _STREAK, last_required(today, await excused_days.in_server(sql, server_id))
    page = await standings.page_of_totals(sql, league, key, since, number, player_id)
    can_join = (
        page.own is None
        and (period is None or today <= period.last)
        and await _would_count(services, league, ranking, today, player_id)
    )
    return Leaderboard(ranking, family, today, period, page, can_join)


async def _would_count(
    services: Services, league: League, ranking: Ranking, today: date, player_id: int
) -> bool:
    """Tell whether this player's Daily for today can still reach the leaderboard."""
    sql, key = services.db.reader, services.player_key(player_id)
    barred = await disqualifications.days_of(sql, league.server_id, key)
    if _is_barred(today, barred) or await daily.is_spent(sql, key, league.family, today):
        return False
    if ranking is Ranking.STREAKS:
        results = await daily.results_of(sql, player_id, league.family)
        return all(result.played_out for result in results if result.day == today)
    return True


async def first_page(sql: Reader, league: League, period: Period, player_id: int = 0) -> Page:
    return await standings.page_of_totals(sql, league, period.key, date.min, 0, player_id)


async def zone_for(sql: Reader, server_id: int, player_id: int) -> ZoneInfo:
    """Return the one in which this player's Daily turns."""
    if server_id == NO_SERVER:
        return await daily.last_zone(sql, player_id) or DEFAULT_ZONE
    return (await servers.get(sql, server_id)).zone


async def report(services: Services, game: Daily, server_id: int) -> DailyReport:
    sql, player_id = services.db.reader, game.person.id
    results = await daily.results_of(sql, player_id, game.family)
    page = None
    if server_id != NO_SERVER:
        league = League(server_id, game.family)
        page = await first_page(sql, league, Period(Span.DAY, game.day), player_id)
    barred = await disqualifications.days_of(sql, server_id, services.player_key(player_id))
    excused = await excused_days.for_player(sql, player_id, game.family)
    lengths = streaks([each for each in results if each.day <= game.day], excused)
    next_opens = days.next_midnight(await zone_for(sql, server_id, player_id), game.day)
    return DailyReport(
        page,
        _is_barred(game.day, barred),
        lengths[-1] if lengths else 0,
        next_opens if next_opens > services.now() else None,
    )


async def record_result(services: Services, sql: Transaction, game: Daily) -> None:
    """Put a finished Daily on the leaderboards of each server where it was entered in time."""
    player_id = game.person.id
    result = Entry(
        game.day,
        game.score or 0,
        game.ending is Ending.PLAYED_OUT,
        TieBreak.of(game.position, game.winner),
    )
    if game.time_to_spare is not None:
        await daily.delete_late_entries(sql, player_id, game.family, game.day, game.time_to_spare)
    for server_id in await daily.fill_entries(sql, player_id, game.family, result):
        league, changed = League(server_id, game.family), (*_periods(game.day), _STREAK)
        every = await _totals_of(services, sql, league, player_id)
        touched = [total for total in every if total.period in changed]
        await standings.save_totals(sql, league, player_id, touched)


async def recount(services: Services, sql: Transaction, server_id: int, player_id: int) -> None:
    await standings.delete_totals(sql, server_id, player_id)
    for league in (League(server_id, family) for family in FAMILIES):
        counted = await _totals_of(services, sql, league, player_id)
        await standings.save_totals(sql, league, player_id, counted)


def totals(entries: Sequence[Entry], excused: Container[date] = ()) -> list[Total]:
    """Return one player's place on every leaderboard, from their entries in date order."""
    if not entries:
        return []
    by_period: dict[str, list[Entry]] = {}
    for entry in entries:
        for period in _periods(entry.day):
            by_period.setdefault(period, []).append(entry)
    sums = [
        Total(
            period,
            sum(entry.score for entry in group),
            len(group),
            group[-1].day,
            TieBreak.total(entry.tie_break for entry in group),
        )
        for period, group in by_period.items()
    ]
    run = streaks(entries, excused)[-1]
    return [*sums, Total(_STREAK, run, run, entries[-1].day if run else date.min)]


def _is_barred(day: date, disqualified_days: set[str]) -> bool:
    return disqualifications.EVERY_DAY in disqualified_days or str(day) in disqualified_days


async def _totals_of(
    services: Services, sql: Transaction, league: League, player_id: int
) -> list[Total]:
    barred = await disqualifications.days_of(sql, league.server_id, services.player_key(player_id))
    entries = await daily.entries_of(sql, league, player_id)
    counted = [entry for entry in entries if not _is_barred(entry.day, barred)]
    return totals(counted, await excused_days.in_server(sql, league.server_id))


def _periods(day: date) -> tuple[str, ...]:
    return *(Period.holding(span, day).key for span in Span), _ALL_TIME
