"""What falls due, and when."""

from datetime import datetime

from bot.store.database import Reader, Row, Transaction, optional, stamp, unstamp
from bot.store.game import Ending, Kind, Pace

_BATCH = 200


async def next_due(sql: Reader) -> datetime | None:
    """The earliest deadline, reminder, expiry or announcement."""
    query = """
        SELECT min(due) FROM (
            SELECT min(deadline) AS due FROM games WHERE deadline IS NOT NULL
            UNION ALL SELECT min(remind_at) FROM games WHERE remind_at IS NOT NULL
            UNION ALL SELECT min(expires_at) FROM challenges WHERE state = 'pending'
            UNION ALL SELECT min(announce_at) FROM servers WHERE announce_at IS NOT NULL
        )"""
    due: datetime | None = optional(unstamp, await sql.value(query))
    return due


async def overdue_games(sql: Reader, now: datetime) -> list[str]:
    query = "SELECT id FROM games WHERE deadline <= ? ORDER BY deadline LIMIT ?"
    return [row[0] for row in await sql.all(query, (stamp(now), _BATCH))]


async def take_reminders(sql: Transaction, now: datetime) -> list[tuple[str, int]]:
    """The id and turn revision of each game whose reminder is due. Each is given once."""
    query = "UPDATE games SET remind_at = NULL WHERE remind_at <= ? RETURNING id, turn_revision"
    return [(row[0], row[1]) for row in await sql.all(query, (stamp(now),))]


async def matches_at(sql: Reader, pace: Pace, limit: int = -1) -> list[Row]:
    """The id, revision and turn revision of each unfinished match at a pace."""
    query = """
        SELECT id, revision, turn_revision FROM games WHERE ending IS NULL AND pace = ? LIMIT ?"""
    return await sql.all(query, (pace, limit))


async def give_back(sql: Transaction, pace: Pace | None, since: datetime, until: datetime) -> None:
    """Extend each running clock by the part of an outage that it ran through.

    A `pace` of None means games against the computer.
    """
    chosen, started = "kind = :computer", "changed_at"
    if pace:  # A collapse changes the game in the middle of a turn, whose clock runs on.
        chosen, started = "pace = :pace", "min(changed_at, deadline - :turn)"
    await sql.run(
        f"""
        UPDATE games SET
            deadline = round(deadline + :until - max(:since, {started}), 3),
            remind_at = round(remind_at + :until - max(:since, {started}), 3)
        WHERE ending IS NULL AND {chosen} AND {started} < :until""",
        {
            "computer": Kind.COMPUTER,
            "pace": pace,
            "turn": pace and pace.per_move.total_seconds(),
            "since": stamp(since),
            "until": stamp(until),
        },
    )


async def set_aside(sql: Transaction, game_id: str) -> None:
    """End a game that cannot be read, keeping its row for the operator."""
    query = "UPDATE games SET ending = ?, deadline = NULL, remind_at = NULL WHERE id = ?"
    await sql.run(query, (Ending.ABORTED, game_id))
