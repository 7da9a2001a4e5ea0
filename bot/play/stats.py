"""Reading one player's results."""

from bot.model import days
from bot.model.league import longest_streak, streak
from bot.model.location import NO_SERVER
from bot.model.stats import Scope, Stats
from bot.play.champions import titles_of
from bot.play.leaderboards import zone_for
from bot.play.services import Services
from bot.rules import FAMILIES
from bot.store import daily, members, ratings, results

_CHART_DAYS = 14


async def read(services: Services, server_id: int, player_id: int, caller_id: int) -> Stats:
    sql = services.db.reader
    today = days.date_in(await zone_for(sql, server_id, player_id), services.now())
    dailies = await daily.results_of(sql, player_id)
    scores = {result.day: result.score for result in dailies}
    is_current = bool(dailies) and dailies[-1].day >= today - days.DAY
    rated = {family: await ratings.get(sql, server_id, family, player_id) for family in FAMILIES}
    if await members.is_removed(sql, server_id, player_id):
        rated = {}
    scope = Scope.THIS_SERVER
    if server_id == NO_SERVER:
        scope = Scope.EVERY_SERVER if caller_id == player_id else Scope.ELSEWHERE
    against_caller = []
    if caller_id != player_id:
        where = server_id if scope is Scope.THIS_SERVER else None
        against_caller = await results.head_to_head(sql, where, player_id, caller_id)
    chart_days = (today - back * days.DAY for back in reversed(range(_CHART_DAYS)))
    return Stats(
        scope=scope,
        tallies=await results.tallies(
            sql, None if scope is Scope.EVERY_SERVER else server_id, player_id
        ),
        ratings={family: rating for family, rating in rated.items() if rating},
        against_caller=against_caller,
        dailies=len(dailies),
        best_daily=max(scores.values(), default=0),
        streak=streak(dailies) if is_current else 0,
        longest_streak=longest_streak(dailies),
        recent=[(day, scores.get(day)) for day in chart_days],
        titles=await titles_of(services, server_id, player_id),
    )
