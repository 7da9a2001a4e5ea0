"""What Discord has yet to be told. A notice is stored with the change that it reports."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from bot.store.database import Database, Reader, Transaction, Writer, optional, stamp, unstamp

FIRST_RETRY = timedelta(seconds=20)
"""Each later retry waits twice as long as the one before."""


class About(StrEnum):
    BOARD = "board"
    SUMMARY = "summary"
    REMINDER = "reminder"
    """These three have a game's id as their subject."""
    ARCHIVE = "archive"
    """A thread's id."""
    CHALLENGE = "challenge"
    """A challenge's id."""
    ANNOUNCEMENT = "announcement"
    """A server's id, with the date's ordinal as the revision."""


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    about: About
    subject: str
    revision: int
    created_at: datetime
    attempts: int


async def add(
    sql: Writer,
    about: About,
    subject: object,
    now: datetime,
    *,
    revision: int = 0,
    delay: timedelta = timedelta(),
) -> None:
    """Replaces any earlier notice about the same thing."""
    row = {
        "kind": about,
        "subject": str(subject),
        "revision": revision,
        "created_at": stamp(now),
        "due_at": stamp(now + delay),
    }
    await sql.insert("notices", row, replace=True)
    sql.falls_due(now + delay)


async def take_due(sql: Transaction, now: datetime, limit: int) -> list[Notice]:
    """Count an attempt at each, and schedule the retry that follows unless it is removed."""
    rows = await sql.all(
        """
        UPDATE notices SET attempts = attempts + 1, due_at = :now + :retry * (1 << attempts)
        WHERE id IN (SELECT id FROM notices WHERE due_at <= :now ORDER BY due_at LIMIT :limit)
        RETURNING id, kind, subject, revision, created_at, attempts""",
        {"now": stamp(now), "retry": FIRST_RETRY.total_seconds(), "limit": limit},
    )
    return [
        Notice(id_, About(kind), subject, revision, unstamp(created_at), attempts)
        for id_, kind, subject, revision, created_at, attempts in rows
    ]


async def next_due(sql: Reader) -> datetime | None:
    due: datetime | None = optional(unstamp, await sql.value("SELECT min(due_at) FROM notices"))
    return due


async def due_at(sql: Reader, about: About, subject: str) -> datetime | None:
    query = "SELECT due_at FROM notices WHERE kind = ? AND subject = ?"
    due: datetime | None = optional(unstamp, await sql.value(query, (about, subject)))
    return due


async def hurry_interrupted(sql: Transaction, now: datetime) -> None:
    """Whatever an earlier process was in the middle of is due now."""
    query = "UPDATE notices SET due_at = ? WHERE kind = ? OR attempts > 0"
    await sql.run(query, (stamp(now), About.BOARD))


async def remove(sql: Writer, notice: Notice) -> None:
    await sql.run("DELETE FROM notices WHERE id = ?", (notice.id,))


def was_shown(database: Database, about: About, subject: str, revision: int = 0) -> None:
    """For a notice that an interaction has dealt with. If a crash loses this, it is shown again."""
    database.write_later(
        "DELETE FROM notices WHERE kind = ? AND subject = ? AND revision <= ?",
        (about, subject, revision),
    )
