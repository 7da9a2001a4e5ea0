"""A server's finished Dailies, with the place that each took."""

from datetime import date

from bot.model.game import Ending
from bot.model.league import ExportedResult
from bot.model.periods import Span
from bot.model.player import Player
from bot.model.tie_breaks import TieBreak
from bot.rules import family_of
from bot.store.database import Reader

_SHOWN = """
    e.server_id = :server AND e.day BETWEEN :since AND :until AND e.score NOT NULL AND NOT e.removed
"""


async def count(sql: Reader, server_id: int, since: date, until: date) -> int:
    query = f"SELECT count(*) FROM entries AS e WHERE {_SHOWN}"
    return int(await sql.value(query, _scope(server_id, since, until)))


async def days(sql: Reader, server_id: int, since: date, until: date) -> list[date]:
    query = f"SELECT DISTINCT day FROM entries AS e WHERE {_SHOWN} ORDER BY day"
    rows = await sql.all(query, _scope(server_id, since, until))
    return [date.fromisoformat(row[0]) for row in rows]


async def results_on(sql: Reader, server_id: int, day: date) -> list[ExportedResult]:
    """A disqualified result has no total, and so no place."""
    query = f"""
        SELECT e.player_id, m.name, g.name, g.ending, e.score,
            iif(t.score IS NULL, NULL, rank() OVER (ORDER BY t.score DESC, t.merit DESC)) AS place,
            e.held_out, e.taken, e.lost
        FROM entries AS e
        JOIN attempts AS a ON a.player_id = e.player_id AND a.day = e.day
        JOIN games AS g ON g.id = a.game_id
        LEFT JOIN members AS m ON m.player_id = e.player_id AND m.server_id = e.server_id
        LEFT JOIN totals AS t ON t.player_id = e.player_id AND t.server_id = e.server_id
            AND t.period = '{Span.DAY}' || e.day
        WHERE {_SHOWN} ORDER BY place NULLS LAST, e.player_id"""
    return [
        ExportedResult(
            day,
            family_of(variant),
            Player(player_id, name or ""),
            Ending(ending),
            score,
            place,
            TieBreak(*tie_break),
        )
        for player_id, name, variant, ending, score, place, *tie_break in await sql.all(
            query, _scope(server_id, day, day)
        )
    ]


def _scope(server_id: int, since: date, until: date) -> dict[str, object]:
    return {"server": server_id, "since": str(since), "until": str(until)}
