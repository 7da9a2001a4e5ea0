"""Reads a server's leaderboards, and keeps the totals behind them."""

from collections.abc import Container, Sequence
from datetime import date
from zoneinfo import ZoneInfo

from bot.features.league import refusals
from bot.features.league.model.league import Entry, League, last_required, streaks
from bot.features.league.model.periods import Period, Span, TypedDate
from bot.features.league.model.standings import Leaderboard, Page, Ranking
from bot.features.league.play import dates
from bot.features.league.store import attempts, disqualifications, excused_days, standings
from bot.features.league.store import entries as stored_entries
from bot.features.league.store.disqualifications import EVERY_DAY
from bot.features.league.store.standings import Total
from bot.game.model.location import NO_SERVER
from bot.game.model.ratings import for_puzzles
from bot.game.model.refusals import Refusal
from bot.game.model.settings import DEFAULT_ZONE
from bot.game.services import Services
from bot.game.store import servers
from bot.rules import FAMILIES
from bot.rules.daily import MAIN_DAILY, TieBreak
from bot.storage.database import Reader, Transaction

_ALL_TIME = "all"
_STREAK = "streak"


async def choose(
    services: Services, server_id: int, ranking: Ranking | None, typed_date: TypedDate | None
) -> tuple[Ranking, date | None]:
    """Return the leaderboard and the date that /leaderboard's options mean."""
    if typed_date is None:
        return ranking or Ranking.TODAY, None
    if ranking and ranking.span is None:
        raise Refusal(refusals.BOARD_HAS_NO_DATES)
    today = (await servers.get(services.db.reader, server_id)).today(services.now())
    typed = dates.read(typed_date, today)
    ranking = ranking or next(each for each in Ranking if each.span is typed.span)
    held = Period.holding(ranking.span or Span.DAY, typed.first)
    if held.last < typed.last:
        raise Refusal(refusals.NOT_ONE_DAY, example=typed.first)
    if held.first > today:
        raise Refusal(refusals.date_to_come, day=typed.first, today=today)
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
    is_out = await is_barred(services, sql, league.server_id, player_id, today)
    if is_out or await attempts.is_spent(sql, key, league.family, today):
        return False
    if ranking is Ranking.STREAKS:
        results = await attempts.results_of(sql, player_id, league.family)
        return all(result.played_out for result in results if result.day == today)
    return True


async def first_page(sql: Reader, league: League, period: Period, player_id: int = 0) -> Page:
    return await standings.page_of_totals(sql, league, period.key, date.min, 0, player_id)


async def zone_for(sql: Reader, server_id: int, player_id: int) -> ZoneInfo:
    """Return the one in which this player's Daily turns."""
    if server_id == NO_SERVER:
        return await attempts.last_zone(sql, player_id) or DEFAULT_ZONE
    return (await servers.get(sql, server_id)).zone


async def record_result(
    services: Services, sql: Transaction, player_id: int, family: str, result: Entry
) -> None:
    """Put a finished Daily on the leaderboards of each server that is waiting for it."""
    for server_id in await stored_entries.fill_entries(sql, player_id, family, result):
        league, changed = League(server_id, family), (*_periods(result.day), _STREAK)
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


async def is_barred(
    services: Services, sql: Reader, server_id: int, player_id: int, day: date | None = None
) -> bool:
    """Tell whether a member is out of every competition in a server, or else out on that date."""
    barred = await disqualifications.days_of(sql, server_id, services.player_key(player_id))
    return EVERY_DAY in barred or str(day) in barred


async def _totals_of(
    services: Services, sql: Transaction, league: League, player_id: int
) -> list[Total]:
    barred = await disqualifications.days_of(sql, league.server_id, services.player_key(player_id))
    entries = await stored_entries.entries_of(sql, league, player_id)
    counted = [entry for entry in entries if barred.isdisjoint((EVERY_DAY, str(entry.day)))]
    return totals(counted, await excused_days.in_server(sql, league.server_id))


def _periods(day: date) -> tuple[str, ...]:
    return *(Period.holding(span, day).key for span in Span), _ALL_TIME
