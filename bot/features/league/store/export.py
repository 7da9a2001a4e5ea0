"""Reads a server's finished Dailies, with the place that each took."""

from datetime import date

from bot.features.league.model.league import ExportedResult
from bot.features.league.model.periods import Span
from bot.game.model.game import Ending
from bot.storage.database import Reader

_SHOWN = """
    e.server_id = :server AND e.day BETWEEN :since AND :until AND e.score NOT NULL AND NOT e.removed
"""
_ENDING = """
    SELECT ending FROM attempts AS a JOIN games ON id = game_id
    WHERE a.player_id = e.player_id AND a.family = e.family AND a.day = e.day"""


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
        SELECT e.day, e.family, e.player_id, ifnull(m.name, ''),
            iif(e.played_out, '{Ending.PLAYED_OUT}', ({_ENDING})), e.score,
            iif(t.score IS NULL, NULL, rank() OVER day_table) AS place,
            e.held_out, e.taken, e.lost
        FROM entries AS e
        LEFT JOIN members AS m ON m.player_id = e.player_id AND m.server_id = e.server_id
        LEFT JOIN totals AS t ON t.player_id = e.player_id AND t.server_id = e.server_id
            AND t.family = e.family AND t.period = '{Span.DAY}' || e.day
        WHERE {_SHOWN}
        WINDOW day_table AS (PARTITION BY e.family ORDER BY t.score DESC, t.merit DESC)
        ORDER BY e.family DESC, place NULLS LAST, e.player_id"""
    return [ExportedResult(*row) for row in await sql.all(query, _scope(server_id, day, day))]


def _scope(server_id: int, since: date, until: date) -> dict[str, object]:
    return {"server": server_id, "since": str(since), "until": str(until)}
