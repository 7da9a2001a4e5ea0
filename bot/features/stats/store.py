"""Sums a player's finished games. Assisted, aborted and expired ones count for nothing."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from bot.features.practice.model import Practice
from bot.features.stats.model import Chart, Subject, Tally
from bot.game.model.game import Ending
from bot.game.model.location import NO_SERVER
from bot.game.store.games import HAS_NO_STRANGERS
from bot.rules import Side
from bot.rules.levels import Level
from bot.storage.database import Reader, optional, unstamp

_COUNTED = f"""
    SELECT rtrim(name, '0123456789') AS family,
        kind, level, score, x_id, o_id, server_id, {HAS_NO_STRANGERS} AS is_known,
        winner IS (CASE :player WHEN x_id THEN 'X' ELSE 'O' END) AS won,
        winner IS NULL AS drawn
    FROM games
    WHERE (x_id = :player OR o_id = :player) AND (kind = '{Practice.mode}' OR pace NOT NULL)
        AND NOT assisted AND ending NOT IN ('{Ending.ABORTED}', '{Ending.EXPIRED}')"""
_IN_SERVER = "(:server IS NULL OR server_id = :server)"
_IS_TALLIED = f"kind = '{Practice.mode}' OR {_IN_SERVER} AND :server IS NOT {NO_SERVER}"
_RATED_IN = {
    Subject.MATCHES: f"pace NOT NULL AND +server_id = :server AND {HAS_NO_STRANGERS}",
    Subject.STRANGERS: f"NOT {HAS_NO_STRANGERS}",
    Subject.PUZZLES: "par NOT NULL",
}
_MOST_CHARTED = 200
_SUMS = "family, level, sum(won), sum(drawn), sum(NOT won AND NOT drawn), max(score)"


async def tallies(sql: Reader, server_id: int | None, player_id: int) -> list[Tally]:
    """Sum computer games anywhere, and matches in this server, or with None in any."""
    query = f"""
        SELECT {_SUMS} FROM ({_COUNTED})
        WHERE {_IS_TALLIED}
        GROUP BY family, level"""
    return [_read(row) for row in await sql.all(query, {"player": player_id, "server": server_id})]


async def by_side(
    sql: Reader, server_id: int | None, player_id: int
) -> dict[tuple[str, Side], Tally]:
    """Sum the same games as `tallies`, by family and side."""
    query = f"""
        SELECT iif(x_id = :player, 'X', 'O') AS side, {_SUMS} FROM ({_COUNTED})
        WHERE {_IS_TALLIED} GROUP BY family, side"""
    rows = await sql.all(query, {"player": player_id, "server": server_id})
    return {(sums[0], Side(side)): _read(sums) for side, *sums in rows}


async def rating_changes(
    sql: Reader, server_id: int, player_id: int, chart: Chart
) -> list[tuple[datetime, float, float]]:
    """Return the latest, from the earliest on: when each was, and the rating before and after."""
    query = f"""
        SELECT changed_at, mu_before, mu FROM games CROSS JOIN rating_changes ON game_id = id
        WHERE (x_id = :player OR o_id = :player) AND player_id = :player
            AND name LIKE :family || '%' AND {_RATED_IN[chart.subject]}
        ORDER BY changed_at DESC, games.rowid DESC LIMIT {_MOST_CHARTED}"""
    rows = await sql.all(query, {"player": player_id, "server": server_id, "family": chart.family})
    return [(unstamp(at), before, after) for at, before, after in reversed(rows)]


async def head_to_head(
    sql: Reader, server_id: int | None, player_id: int, rival_id: int
) -> list[Tally]:
    query = f"""
        SELECT {_SUMS} FROM ({_COUNTED}) WHERE :rival IN (x_id, o_id) AND is_known AND {_IN_SERVER}
        GROUP BY family ORDER BY family DESC"""
    parameters = {"player": player_id, "rival": rival_id, "server": server_id}
    return [_read(row) for row in await sql.all(query, parameters)]


def _read(row: Iterable[Any]) -> Tally:
    family, level, *sums = row
    return Tally(family, optional(Level, level), *sums)
