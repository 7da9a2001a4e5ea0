"""Reads one player's results."""

from datetime import date

from bot.features.league.model.league import League, last_required, streaks
from bot.features.league.play.champions import titles_of
from bot.features.league.play.leaderboards import zone_for
from bot.features.league.store import attempts, excused_days
from bot.features.stats import store
from bot.features.stats.model import Chart, DailyStats, Scope, Stats
from bot.features.team.play.results import record_of
from bot.game.events import Event
from bot.game.model import days
from bot.game.model.location import NO_SERVER
from bot.game.model.ratings import for_puzzles, for_strangers
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.game.store import members, ratings
from bot.rules import FAMILIES

_CHART_DAYS = 14

honours_asked = Event[[Services, int, int], str]()
"""Each listener words what that member has won in that server, if anything."""


async def read(services: Services, server_id: int, player_id: int, caller_id: int) -> Stats:
    sql = services.db.reader
    rated = {family: await ratings.get(sql, server_id, family, player_id) for family in FAMILIES}
    if await members.is_removed(sql, server_id, player_id):
        rated = {}
    scope = Scope.THIS_SERVER
    if server_id == NO_SERVER:
        scope = Scope.EVERY_SERVER if caller_id == player_id else Scope.ELSEWHERE
    against_caller = []
    if caller_id != player_id:
        where = server_id if scope is Scope.THIS_SERVER else None
        against_caller = await store.head_to_head(sql, where, player_id, caller_id)
    counted_in = None if scope is Scope.EVERY_SERVER else server_id
    return Stats(
        scope=scope,
        honours=await honours_asked.tell(services, server_id, player_id),
        tallies=await store.tallies(sql, counted_in, player_id),
        by_side=await store.by_side(sql, counted_in, player_id),
        team_games=await record_of(services, counted_in, player_id),
        ratings={family: rating for family, rating in rated.items() if rating},
        against_caller=against_caller,
        dailies={
            family: found
            for family in FAMILIES
            if (found := await _dailies(services, League(server_id, family), player_id))
        },
        stranger_ratings={
            family: rating
            for family in FAMILIES
            if caller_id == player_id
            and (rating := await ratings.get(sql, NO_SERVER, for_strangers(family), player_id))
        },
        puzzle_ratings={
            family: rating
            for family in FAMILIES
            if (rating := await ratings.get(sql, NO_SERVER, for_puzzles(family), player_id))
        },
    )


async def ratings_over_time(
    services: Services, server_id: int, player_id: int, chart: Chart
) -> list[tuple[date, int]]:
    """Begin with the rating from before the first of those games."""
    sql = services.db.reader
    changes = await store.rating_changes(sql, server_id, player_id, chart)
    zone = await zone_for(sql, server_id, player_id)
    points = [(at, before) for at, before, _ in changes[:1]] + [(at, mu) for at, _, mu in changes]
    return [(days.date_in(zone, at), round(mu)) for at, mu in points]


async def known_as(services: Services, server_id: int, player_id: int) -> Player:
    """A button has no room for a name. That of another server must not be shown in this one."""
    names = [
        await members.name_of(services.db.reader, each, player_id)
        for each in (server_id, NO_SERVER)
    ]
    return Player(player_id, next(filter(None, names), ""))


async def _dailies(services: Services, league: League, player_id: int) -> DailyStats | None:
    sql = services.db.reader
    played = await attempts.results_of(sql, player_id, league.family)
    if not played:
        return None
    today = days.date_in(await zone_for(sql, league.server_id, player_id), services.now())
    excused = await excused_days.for_player(sql, player_id, league.family)
    lengths = streaks(played, excused)
    scores = {result.day: result.score for result in played}
    chart_days = (today - back * days.DAY for back in reversed(range(_CHART_DAYS)))
    return DailyStats(
        played=len(played),
        best=max(scores.values()),
        streak=lengths[-1] if played[-1].day >= last_required(today, excused) else 0,
        longest_streak=max(lengths),
        recent=[(day, scores.get(day)) for day in chart_days],
        titles=await titles_of(services, league, player_id),
    )
