"""Who has asked to be reminded of the Daily, and when to look at each next."""

from datetime import date, datetime

from bot.model.reminders import DailyReminder
from bot.store.database import Reader, Row, Transaction, optional, stamp


async def get(sql: Reader, key: str) -> DailyReminder | None:
    row = await sql.one("SELECT * FROM daily_reminders WHERE key = ?", (key,))
    return None if row is None else _read(row)


async def due(sql: Reader, now: datetime) -> list[DailyReminder]:
    rows = await sql.all("SELECT * FROM daily_reminders WHERE due_at <= ? LIMIT 200", (stamp(now),))
    return [_read(row) for row in rows]


async def save(sql: Transaction, reminder: DailyReminder, due_at: datetime) -> None:
    row = {
        "key": reminder.key,
        "player_id": reminder.player_id,
        "server_id": reminder.server_id,
        "channel_id": reminder.channel_id,
        "reminded_day": optional(str, reminder.reminded_day),
        "due_at": stamp(due_at),
    }
    await sql.insert("daily_reminders", row, verb="REPLACE")
    sql.falls_due(due_at)


async def look_again_in(sql: Transaction, server_id: int, now: datetime) -> None:
    query = "UPDATE daily_reminders SET due_at = ? WHERE server_id = ?"
    await sql.run(query, (stamp(now), server_id))
    sql.falls_due(now)


async def delete(sql: Transaction, key: str) -> None:
    await sql.run("DELETE FROM daily_reminders WHERE key = ?", (key,))


async def delete_in(sql: Transaction, server_id: int, player_id: int | None = None) -> None:
    """One member's, or with None everyone's."""
    query = "DELETE FROM daily_reminders WHERE server_id = ? AND player_id = ifnull(?, player_id)"
    await sql.run(query, (server_id, player_id))


def _read(row: Row) -> DailyReminder:
    reminded_day = optional(date.fromisoformat, row["reminded_day"])
    return DailyReminder(
        row["key"], row["player_id"], row["server_id"], row["channel_id"], reminded_day
    )
