"""One player's record."""

from dataclasses import dataclass
from datetime import date

from bot.play import days, leaderboards
from bot.play.club import Club
from bot.play.daily import zone_for
from bot.store import daily, ratings, results
from bot.store.ratings import Rating
from bot.store.results import Tally

FAMILIES = ("ultimate", "quantum")
_CHART_DAYS = 14


@dataclass(frozen=True, slots=True)
class Stats:
    tallies: list[Tally]
    ratings: dict[str, Rating]
    against_caller: list[Tally]
    dailies: int
    best_daily: int
    streak: int
    longest_streak: int
    recent: list[tuple[date, int | None]]


async def read(club: Club, server_id: int, player_id: int, caller_id: int) -> Stats:
    sql = club.db.reader
    today = days.date_in(await zone_for(sql, server_id, player_id), club.now())
    dailies = await daily.results_of(sql, player_id)
    scores = {result.day: result.score for result in dailies}
    is_current = bool(dailies) and dailies[-1].day >= today - days.DAY
    rated = {family: await ratings.get(sql, server_id, family, player_id) for family in FAMILIES}
    against_caller = []
    if caller_id != player_id:
        against_caller = await results.head_to_head(sql, server_id, player_id, caller_id)
    chart_days = (today - back * days.DAY for back in reversed(range(_CHART_DAYS)))
    return Stats(
        tallies=await results.tallies(sql, server_id, player_id),
        ratings={family: rating for family, rating in rated.items() if rating},
        against_caller=against_caller,
        dailies=len(dailies),
        best_daily=max(scores.values(), default=0),
        streak=leaderboards.streak(dailies) if is_current else 0,
        longest_streak=_longest_streak(dailies),
        recent=[(day, scores.get(day)) for day in chart_days],
    )


def _longest_streak(entries: list[daily.Entry]) -> int:
    runs: dict[date, int] = {}
    for entry in entries:
        if entry.played_out:
            runs[entry.day] = runs.get(entry.day - days.DAY, 0) + 1
    return max(runs.values(), default=0)
