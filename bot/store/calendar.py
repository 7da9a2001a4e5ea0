"""What falls due by the date and hour, and not by a game's clock."""

from datetime import datetime, timedelta

from bot.store.database import Reader, Transaction, optional, stamp, unstamp


async def next_due(sql: Reader) -> datetime | None:
    query = """
        SELECT min(due) FROM (
            SELECT min(expires_at) AS due FROM challenges WHERE state = 'pending'
            UNION ALL SELECT min(announce_at) FROM servers WHERE announce_at IS NOT NULL
            UNION ALL SELECT min(crown_at) FROM servers WHERE crown_at IS NOT NULL
            UNION ALL SELECT min(due_at) FROM daily_reminders
        )"""
    due: datetime | None = optional(unstamp, await sql.value(query))
    return due


async def servers_announcing_after(sql: Reader, moment: datetime) -> list[int]:
    query = "SELECT server_id FROM servers WHERE announce_at > ?"
    return [row[0] for row in await sql.all(query, (stamp(moment),))]


async def bring_challenges_back(sql: Transaction, now: datetime, by: timedelta) -> None:
    """Those that were made at a time that has not come."""
    await sql.run(
        "UPDATE challenges SET created_at = created_at - :by, expires_at = expires_at - :by"
        " WHERE created_at > :now",
        {"by": by.total_seconds(), "now": stamp(now)},
    )


async def look_again(sql: Transaction, now: datetime) -> None:
    """At crownings and the Daily's reminders, which then work out when they are really due."""
    await sql.run("UPDATE servers SET crown_at = :now WHERE crown_at > :now", {"now": stamp(now)})
    await sql.run("UPDATE daily_reminders SET due_at = ?", (stamp(now),))
