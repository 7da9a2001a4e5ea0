"""A job is work that no restart may lose. It is stored in the transaction that makes it owed."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Self

from bot.storage.database import Reader, Transaction, optional, stamp, unstamp

_IS_OWED = "min(owed_from, due_at) <= :now"
"""The second can be the earlier, when the machine's clock has gone back."""


class Lane(StrEnum):
    """Each lane has its own room and its own queue, so that no kind of work starves another."""

    LIVE = "live"
    """A player is waiting for these at this moment."""
    PAIRINGS = "pairings"
    POSTS = "posts"
    """These are messages about something that has just happened."""
    BULK = "bulk"
    """These requests come by the thousand, and can be spread out."""
    EXPIRIES = "expiries"
    """These are the clocks of games with one player.

    Every open Daily of a time zone closes at once.
    """
    TIMERS = "timers"
    """These fall due by the calendar. These make no request, and only enqueue other jobs."""


class JobKind(StrEnum):
    """A subclass lists kinds of job, each with its stored name and the lane that it waits in."""

    lane: Lane

    def __new__(cls, name: str, lane: Lane = Lane.TIMERS) -> Self:
        kind = str.__new__(cls, name)
        kind._value_, kind.lane = name, lane
        return kind


@dataclass(frozen=True, slots=True)
class Job:
    id: int
    kind: str
    lane: Lane
    server_id: int
    """It waits while this server is out of reach."""
    subject: str
    revision: int
    owed_from: datetime
    attempts: int
    """The count includes the one under way."""


async def enqueue(
    sql: Transaction,
    kind: JobKind,
    server_id: int,
    subject: object,
    owed_from: datetime,
    *,
    revision: int = 0,
    delay: timedelta = timedelta(),
    lane: Lane | None = None,
    replaces: bool = True,
) -> None:
    """A subject has one job of each kind at most: this one if it `replaces`, or the earlier."""
    row = {
        "kind": kind,
        "lane": lane or kind.lane,
        "server_id": server_id,
        "subject": str(subject),
        "revision": revision,
        "owed_from": stamp(owed_from),
        "due_at": stamp(owed_from + delay),
    }
    await sql.insert("jobs", row, verb="REPLACE" if replaces else "INSERT OR IGNORE")
    sql.falls_due(owed_from + delay)


async def schedule(
    sql: Transaction, kind: JobKind, server_id: int, subject: object, moment: datetime | None
) -> None:
    """Set a timer, or with None cancel it."""
    if moment is None:
        await cancel(sql, kind, subject)
    else:
        await enqueue(sql, kind, server_id, subject, moment)


async def due(
    sql: Reader,
    room: Mapping[Lane, int],
    now: datetime,
    *,
    in_hand: Collection[int],
    held_back: str,
) -> list[int]:
    """Return the ids of the longest waiting in each lane, unless they meet an SQL condition."""
    waiting = f"""
        SELECT id FROM jobs INDEXED BY jobs_by_lane
        WHERE due_at <= :now AND id NOT IN (SELECT value FROM json_each(:in_hand))
            AND NOT {held_back}"""
    query = " UNION ALL ".join(
        f"SELECT * FROM ({waiting} AND lane = '{lane}' ORDER BY due_at LIMIT :{lane})"
        for lane in room
    )
    known = {"now": stamp(now), "in_hand": json.dumps([*in_hand])}
    return [row[0] for row in await sql.all(query, known | {**room})]


async def take(sql: Transaction, job_ids: Collection[int]) -> list[Job]:
    """Count an attempt at each, so that a crash cannot hide that it may have been done."""
    query = """
        UPDATE jobs SET attempts = attempts + 1 WHERE id IN (SELECT value FROM json_each(?))
        RETURNING id, kind, lane, server_id, subject, revision, owed_from, attempts"""
    rows = await sql.all(query, (json.dumps([*job_ids]),))
    return [
        Job(id_, kind, Lane(lane), server_id, subject, revision, unstamp(owed), attempts)
        for id_, kind, lane, server_id, subject, revision, owed, attempts in rows
    ]


async def next_due(sql: Reader, after: datetime) -> datetime | None:
    query = """
        SELECT min((SELECT min(due_at) FROM jobs WHERE lane = value AND due_at > ?))
        FROM json_each(?)"""
    moment = await sql.value(query, (stamp(after), json.dumps([*Lane])))
    next_due: datetime | None = optional(unstamp, moment)
    return next_due


async def longest_waits(sql: Reader, now: datetime, held_back: str) -> dict[Lane, timedelta]:
    """Return how long ago each lane's oldest job fell due, unless it meets an SQL condition."""
    query = f"""
        SELECT value, (
            SELECT due_at FROM jobs INDEXED BY jobs_by_lane
            WHERE lane = value AND due_at <= :now AND NOT {held_back} ORDER BY due_at LIMIT 1
        ) FROM json_each(:lanes)"""
    rows = await sql.all(query, {"now": stamp(now), "lanes": json.dumps([*Lane])})
    return {Lane(lane): timedelta() if due is None else now - unstamp(due) for lane, due in rows}


async def exists(sql: Reader, kind: JobKind, subject: str) -> bool:
    query = "SELECT 1 FROM jobs WHERE kind = ? AND subject = ?"
    return await sql.one(query, (kind, subject)) is not None


async def is_owed(
    sql: Reader, kinds: Iterable[JobKind], subject: str, now: datetime, revision: int | None = None
) -> bool:
    """Tell whether a job of one of those kinds is owed now, about that `revision` or any."""
    query = f"""
        SELECT 1 FROM jobs WHERE kind IN (SELECT value FROM json_each(:kinds))
            AND subject = :subject AND {_IS_OWED} AND revision = ifnull(:revision, revision)"""
    known = {"kinds": json.dumps([*kinds]), "subject": subject, "revision": revision}
    return await sql.one(query, known | {"now": stamp(now)}) is not None


async def subjects(sql: Reader, kind: JobKind) -> set[str]:
    return {row[0] for row in await sql.all("SELECT subject FROM jobs WHERE kind = ?", (kind,))}


async def postpone(sql: Transaction, job: Job, until: datetime) -> bool:
    """Return False if the job has been replaced or removed since it was taken."""
    sql.falls_due(until)
    return await sql.changes_a_row(
        "UPDATE jobs SET due_at = ? WHERE id = ?", (stamp(until), job.id)
    )


async def advance(sql: Transaction, job: Job, revision: int, now: datetime) -> None:
    """Put a job's next step at the back of its lane, unless the job has been replaced."""
    query = """
        REPLACE INTO jobs (kind, subject, lane, server_id, revision, owed_from, due_at)
        SELECT kind, subject, lane, server_id, ?, owed_from, ? FROM jobs WHERE id = ?"""
    await sql.run(query, (revision, stamp(now), job.id))
    sql.falls_due(now)


async def hurry_failed(sql: Transaction, now: datetime) -> None:
    query = "UPDATE jobs INDEXED BY tried_jobs SET due_at = min(due_at, ?) WHERE attempts > 0"
    await sql.run(query, (stamp(now),))


async def hurry(sql: Transaction, kind: JobKind, now: datetime) -> None:
    await sql.run("UPDATE jobs SET due_at = min(due_at, ?) WHERE kind = ?", (stamp(now), kind))


async def remove(sql: Transaction, job: Job) -> None:
    await sql.run("DELETE FROM jobs WHERE id = ?", (job.id,))


async def cancel(sql: Transaction, kind: JobKind, subject: object) -> None:
    await sql.run("DELETE FROM jobs WHERE kind = ? AND subject = ?", (kind, str(subject)))


async def remove_shown(sql: Transaction, kind: JobKind, subject: str, revision: int) -> None:
    """Remove a job, unless it is about a change later than that revision."""
    query = "DELETE FROM jobs WHERE kind = ? AND subject = ? AND revision <= ?"
    await sql.run(query, (kind, subject, revision))
