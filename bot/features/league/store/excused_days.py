"""Stores the dates that a server's change of time zone skipped or cut short. They end no streak."""

from collections.abc import Iterable
from datetime import date

from bot.storage.database import Reader, Transaction


async def add(sql: Transaction, server_id: int, days: Iterable[date]) -> None:
    query = "INSERT OR IGNORE INTO excused_days VALUES (?, ?)"
    await sql.run_many(query, [(server_id, str(day)) for day in days])


async def in_server(sql: Reader, server_id: int) -> set[date]:
    rows = await sql.all("SELECT day FROM excused_days WHERE server_id = ?", (server_id,))
    return {date.fromisoformat(row[0]) for row in rows}


async def for_player(sql: Reader, player_id: int, family: str) -> set[date]:
    """Return those of the servers where they were playing that Daily at the time."""
    query = """
        SELECT day FROM members CROSS JOIN excused_days AS excused USING (server_id)
        WHERE player_id = :player AND EXISTS (
            SELECT 1 FROM entries
            WHERE player_id = :player AND server_id = excused.server_id AND family = :family
                AND day BETWEEN date(excused.day, '-3 days') AND excused.day
        )"""
    rows = await sql.all(query, {"player": player_id, "family": family})
    return {date.fromisoformat(row[0]) for row in rows}
