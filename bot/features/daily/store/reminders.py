"""Stores who has asked to be reminded of the Daily."""

from datetime import date

from bot.features.daily.model import DailyReminder
from bot.storage.database import Reader, Row, Transaction, optional


async def get(sql: Reader, key: str) -> DailyReminder | None:
    row = await sql.one("SELECT * FROM daily_reminders WHERE key = ?", (key,))
    return None if row is None else _read(row)


async def in_server(sql: Reader, server_id: int) -> list[DailyReminder]:
    rows = await sql.all("SELECT * FROM daily_reminders WHERE server_id = ?", (server_id,))
    return [_read(row) for row in rows]


async def save(sql: Transaction, reminder: DailyReminder) -> None:
    row = {
        "key": reminder.key,
        "player_id": reminder.player_id,
        "server_id": reminder.server_id,
        "channel_id": reminder.channel_id,
        "reminded_day": optional(str, reminder.reminded_day),
    }
    await sql.insert("daily_reminders", row, verb="REPLACE")


async def delete(sql: Transaction, key: str) -> None:
    await sql.run("DELETE FROM daily_reminders WHERE key = ?", (key,))


async def delete_in(sql: Transaction, server_id: int, player_id: int | None = None) -> None:
    """Delete one member's, or with None everyone's."""
    query = "DELETE FROM daily_reminders WHERE server_id = ? AND player_id = ifnull(?, player_id)"
    await sql.run(query, (server_id, player_id))


def _read(row: Row) -> DailyReminder:
    reminded_day = optional(date.fromisoformat, row["reminded_day"])
    return DailyReminder(
        row["key"], row["player_id"], row["server_id"], row["channel_id"], reminded_day
    )
