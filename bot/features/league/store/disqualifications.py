"""Stores who is out of a server's competitions, for one date's Daily or altogether.

A row knows its player by a keyed hash, which outlives /forget, and until then by their id too.
"""

from datetime import date

from bot.features.league.model.league import Exclusion
from bot.game.model.seat import FORGOTTEN, Player
from bot.storage.database import Reader, Transaction

EVERY_DAY = ""


async def days_of(sql: Reader, server_id: int, player_key: str) -> set[str]:
    """Return ISO dates, or EVERY_DAY."""
    query = "SELECT day FROM disqualifications WHERE server_id = ? AND player_key = ?"
    return {row[0] for row in await sql.all(query, (server_id, player_key))}


async def keys_on(sql: Reader, server_id: int, day: date) -> set[str]:
    query = "SELECT player_key FROM disqualifications WHERE server_id = ? AND day IN (?, ?)"
    return {row[0] for row in await sql.all(query, (server_id, str(day), EVERY_DAY))}


async def in_server(sql: Reader, server_id: int) -> list[Exclusion]:
    """Those who are out altogether come first, and then the latest dates."""
    query = """
        SELECT player_id, name, day, is_removal,
            EXISTS (SELECT 1 FROM bans WHERE server_id = :server AND key = player_key)
        FROM disqualifications AS listed LEFT JOIN members USING (player_id, server_id)
        WHERE server_id = :server AND (day = :every OR NOT EXISTS (
            SELECT 1 FROM disqualifications
            WHERE server_id = :server AND player_key = listed.player_key AND day = :every
        ))
        ORDER BY day != :every, day DESC, name, player_id"""
    rows = await sql.all(query, {"server": server_id, "every": EVERY_DAY})
    return [
        Exclusion(
            Player(player_id or FORGOTTEN, name or ""),
            date.fromisoformat(day) if day else None,
            bool(removed),
            bool(banned),
        )
        for player_id, name, day, removed, banned in rows
    ]


async def add(
    sql: Transaction,
    server_id: int,
    player_id: int,
    player_key: str,
    day: date | None,
    *,
    is_removal: bool,
) -> None:
    query = """
        INSERT INTO disqualifications VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET player_id = excluded.player_id, is_removal = is_removal OR excluded.is_removal"""
    await sql.run(query, (server_id, player_key, str(day or EVERY_DAY), player_id, is_removal))


async def remove(sql: Transaction, server_id: int, player_key: str) -> bool:
    """Return False if there was nothing to undo."""
    query = "DELETE FROM disqualifications WHERE server_id = ? AND player_key = ?"
    return await sql.changes_a_row(query, (server_id, player_key))


async def make_anonymous(sql: Transaction, player_id: int) -> None:
    await sql.update("disqualifications", {"player_id": None}, "player_id = :id", id=player_id)
