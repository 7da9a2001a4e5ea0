"""Counts what players have done lately, for the host's figures. Its dates are UTC's."""

from datetime import UTC, date, datetime
from typing import NamedTuple

from bot.storage.database import Reader, Transaction


class Activity(NamedTuple):
    players: int
    moves: int
    dailies: int


async def count(
    sql: Transaction, player_id: int, now: datetime, *, moves: int = 0, dailies: int = 0
) -> None:
    query = """
        INSERT INTO activity VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET moves = moves + excluded.moves, dailies = dailies + excluded.dailies"""
    await sql.run(query, (player_id, str(now.astimezone(UTC).date()), moves, dailies))


async def between(sql: Reader, first: date, last: date) -> Activity:
    query = """
        SELECT count(DISTINCT player_id), ifnull(sum(moves), 0), ifnull(sum(dailies), 0)
        FROM activity WHERE day BETWEEN ? AND ?"""
    (row,) = await sql.all(query, (str(first), str(last)))
    return Activity(*row)


async def delete_some_before(sql: Transaction, day: date) -> bool:
    """Return False if there were none."""
    query = """
        DELETE FROM activity WHERE (player_id, day) IN (
            SELECT player_id, day FROM activity WHERE day < ? LIMIT 2000
        )"""
    return await sql.changes_a_row(query, (str(day),))
