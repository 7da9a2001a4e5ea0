"""Sums a player's finished games. Assisted, aborted and expired ones count for nothing."""

from bot.features.practice.model import Practice
from bot.features.stats.model import Tally
from bot.game.model.game import Ending
from bot.game.model.location import NO_SERVER
from bot.game.store.games import HAS_NO_STRANGERS
from bot.rules.levels import Level
from bot.storage.database import Reader, Row, optional

_COUNTED = f"""
    SELECT rtrim(name, '0123456789') AS family,
        kind, level, score, x_id, o_id, server_id, {HAS_NO_STRANGERS} AS is_known,
        winner IS (CASE :player WHEN x_id THEN 'X' ELSE 'O' END) AS won,
        winner IS NULL AS drawn
    FROM games
    WHERE (x_id = :player OR o_id = :player) AND (kind = '{Practice.mode}' OR pace NOT NULL)
        AND NOT assisted AND ending NOT IN ('{Ending.ABORTED}', '{Ending.EXPIRED}')"""
_IN_SERVER = "(:server IS NULL OR server_id = :server)"
_SUMS = "family, level, sum(won), sum(drawn), sum(NOT won AND NOT drawn), max(score)"


async def tallies(sql: Reader, server_id: int | None, player_id: int) -> list[Tally]:
    """Sum computer games anywhere, and matches in this server, or with None in any."""
    query = f"""
        SELECT {_SUMS} FROM ({_COUNTED})
        WHERE kind = '{Practice.mode}' OR {_IN_SERVER} AND :server IS NOT {NO_SERVER}
        GROUP BY family, level"""
    return [_read(row) for row in await sql.all(query, {"player": player_id, "server": server_id})]


async def head_to_head(
    sql: Reader, server_id: int | None, player_id: int, rival_id: int
) -> list[Tally]:
    query = f"""
        SELECT {_SUMS} FROM ({_COUNTED}) WHERE :rival IN (x_id, o_id) AND is_known AND {_IN_SERVER}
        GROUP BY family ORDER BY family DESC"""
    parameters = {"player": player_id, "rival": rival_id, "server": server_id}
    return [_read(row) for row in await sql.all(query, parameters)]


def _read(row: Row) -> Tally:
    family, level, *sums = row
    return Tally(family, optional(Level, level), *sums)
