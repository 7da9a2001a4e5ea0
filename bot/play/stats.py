"""One player's record."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from bot.model.game import DIRECT_MESSAGES
from bot.play import days, leaderboards
from bot.play.daily import zone_for
from bot.play.services import Services
from bot.store import daily, ratings, results
from bot.store.ratings import Rating
from bot.store.results import Tally

FAMILIES = ("ultimate", "quantum")
_CHART_DAYS = 14


class Scope(Enum):
    """Where matches are counted. Dailies and games against the computer count everywhere."""

    THIS_SERVER = auto()
    EVERY_SERVER = auto()
    """One's own record, in a direct message."""
    NO_SERVER = auto()
    """Another's, in a direct message: they may play in servers that the caller is not in."""


@dataclass(frozen=True, slots=True)
class Stats:
    scope: Scope
    tallies: list[Tally]
    ratings: dict[str, Rating]
    against_caller: list[Tally]
    dailies: int
    best_daily: int
    streak: int
    longest_streak: int
    recent: list[tuple[date, int | None]]


async def read(services: Services, server_id: int, player_id: int, caller_id: int) -> Stats:
    sql = services.db.reader
    today = days.date_in(await zone_for(sql, server_id, player_id), services.now())
    dailies = await daily.results_of(sql, player_id)
    scores = {result.day: result.score for result in dailies}
    is_current = bool(dailies) and dailies[-1].day >= today - days.DAY
    rated = {family: await ratings.get(sql, server_id, family, player_id) for family in FAMILIES}
    scope = Scope.THIS_SERVER
    if server_id == DIRECT_MESSAGES:
        scope = Scope.EVERY_SERVER if caller_id == player_id else Scope.NO_SERVER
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
