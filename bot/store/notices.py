"""The outbox. A notice is stored with the change that it reports."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta

from bot.model.notices import About, Notice
from bot.model.outages import Extent
from bot.store.database import Reader, Transaction, optional, stamp, unstamp
from bot.store.outages import within

IS_OWED = "min(notices.created_at, notices.due_at) <= :now"
"""The second can be the earlier, when the machine's clock has gone back."""
_URGENCY = " ".join(f"WHEN '{about}' THEN {rank}" for rank, about in enumerate(About))


def kind_in(kinds: Iterable[About]) -> str:
    quoted = ", ".join(f"'{about}'" for about in kinds)
    return f"notices.kind IN ({quoted})"


async def add(
    sql: Transaction,
    about: About,
    server_id: int,
    subject: object,
    now: datetime,
    *,
    revision: int = 0,
    delay: timedelta = timedelta(),
    replaces: bool = True,
) -> None:
    """There is one notice at most about each thing: this one if it `replaces`, or the earlier."""
    row = {
        "kind": about,
        "server_id": server_id,
        "subject": str(subject),
        "revision": revision,
        "created_at": stamp(now),
        "due_at": stamp(now + delay),
    }
    await sql.insert("notices", row, verb="REPLACE" if replaces else "INSERT OR IGNORE")
    sql.falls_due(now + delay)


async def take_due(
    sql: Transaction,
    kinds: Sequence[About],
    now: datetime,
    limit: int,
    *,
    in_hand: Collection[int],
    outages: Iterable[Extent],
) -> list[Notice]:
    """Count an attempt at each, so that a crash cannot hide that it may have been sent."""
    rows = await sql.all(
        f"""
        UPDATE notices SET attempts = attempts + 1 WHERE id IN (
            SELECT id FROM notices INDEXED BY notices_by_due
            WHERE due_at <= ? AND {kind_in(kinds)} AND NOT {within(outages)}
                AND id NOT IN ({", ".join("?" * len(in_hand))})
            ORDER BY CASE kind {_URGENCY} END, due_at LIMIT ?
        ) RETURNING id, kind, server_id, subject, revision, created_at, attempts""",
        (stamp(now), *in_hand, limit),
    )
    return [
        Notice(id_, About(kind), server_id, subject, revision, unstamp(created_at), attempts)
        for id_, kind, server_id, subject, revision, created_at, attempts in rows
    ]


async def next_due(sql: Reader, after: datetime) -> datetime | None:
    query = "SELECT min(due_at) FROM notices WHERE due_at > ?"
    due: datetime | None = optional(unstamp, await sql.value(query, (stamp(after),)))
    return due


async def exists(sql: Reader, about: About, subject: str) -> bool:
    query = "SELECT 1 FROM notices WHERE kind = ? AND subject = ?"
    return await sql.one(query, (about, subject)) is not None


async def is_owed(sql: Reader, about: About, subject: str, revision: int, now: datetime) -> bool:
    query = f"SELECT 1 FROM notices WHERE kind = :about AND subject = :subject AND {IS_OWED}"
    known = {"about": about, "subject": subject, "revision": revision, "now": stamp(now)}
    return await sql.one(f"{query} AND revision = :revision", known) is not None


async def subjects(sql: Reader, about: About) -> set[str]:
    return {row[0] for row in await sql.all("SELECT subject FROM notices WHERE kind = ?", (about,))}


async def postpone(sql: Transaction, notice: Notice, until: datetime) -> None:
    await sql.run("UPDATE notices SET due_at = ? WHERE id = ?", (stamp(until), notice.id))
    sql.falls_due(until)


async def hurry_failed(sql: Transaction, now: datetime) -> None:
    await sql.run("UPDATE notices SET due_at = min(due_at, ?) WHERE attempts > 0", (stamp(now),))


async def hurry(sql: Transaction, kinds: Iterable[About], now: datetime) -> None:
    query = f"UPDATE notices SET due_at = min(due_at, ?) WHERE {kind_in(kinds)}"
    await sql.run(query, (stamp(now),))


async def remove(sql: Transaction, notice: Notice) -> None:
    await sql.run("DELETE FROM notices WHERE id = ?", (notice.id,))


async def remove_shown(sql: Transaction, about: About, subject: str, revision: int) -> None:
    """Leaves the notice of any later change."""
    query = "DELETE FROM notices WHERE kind = ? AND subject = ? AND revision <= ?"
    await sql.run(query, (about, subject, revision))
