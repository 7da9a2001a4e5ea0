"""Games' clocks. None of these writes raises a revision, so none turns a player's tap stale."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from bot.model.clock import Allowance, Clock
from bot.model.game import Ending
from bot.model.notices import OF_A_TURN, About
from bot.model.outages import Extent
from bot.store.database import Reader, Row, Transaction, optional, stamp, unstamp
from bot.store.modes import MODES
from bot.store.notices import IS_OWED, kind_in
from bot.store.outages import games_within


@dataclass(frozen=True, slots=True)
class StoppedGame:
    """Enough to start its clock again. Reading thousands of whole games would take seconds."""

    id: str
    server_id: int
    calls_players: bool
    allowance: Allowance
    revision: int
    turn_revision: int
    clock: Clock


def columns(clock: Clock | None) -> dict[str, object]:
    moments = (clock.deadline, clock.remind_at, clock.stopped_at) if clock else (None, None, None)
    return dict(zip(("deadline", "remind_at", "stopped_at"), map(stamp, moments), strict=True))


def read(row: Row) -> Clock | None:
    return None if row["deadline"] is None else _read(row)


def _read(row: Row) -> Clock:
    return Clock(
        unstamp(row["deadline"]),
        optional(unstamp, row["remind_at"]),
        optional(unstamp, row["stopped_at"]),
    )


async def get(sql: Reader, game_id: str) -> Clock | None:
    query = "SELECT deadline, remind_at, stopped_at FROM games WHERE id = ?"
    row = await sql.one(query, (game_id,))
    return None if row is None else read(row)


async def stop_within(
    sql: Transaction, extents: Iterable[Extent], since: datetime, now: datetime
) -> None:
    await _stop(sql, games_within(extents), since, now)


async def stop_changed_between(sql: Transaction, earliest: datetime, now: datetime) -> None:
    await _stop(sql, "changed_at BETWEEN :earliest AND :now", now, now, earliest=stamp(earliest))


async def stop_game(sql: Transaction, game_id: str, since: datetime, now: datetime) -> None:
    await _stop(sql, "id = :game", since, now, game=game_id)


async def _stop(
    sql: Transaction, chosen: str, since: datetime, now: datetime, **more: object
) -> None:
    """Of two reasons to stop a clock, the earlier counts."""
    began_since = "started_at BETWEEN :since AND min(:now, deadline)"
    moment = f"CASE WHEN {began_since} THEN started_at ELSE :since END"
    await sql.run(
        f"""
        UPDATE games SET stopped_at = {moment}
        WHERE ending IS NULL AND {chosen} AND (stopped_at IS NULL OR stopped_at > {moment})""",
        {"since": stamp(since), "now": stamp(now), **more},
    )


async def free_to_restart(
    sql: Reader, outages: Iterable[Extent], now: datetime
) -> list[StoppedGame]:
    """The stopped games that are outside every outage, and whose players have been told all."""
    rows = await sql.all(
        f"""
        SELECT * FROM games
        WHERE stopped_at IS NOT NULL AND NOT {games_within(outages)} AND NOT EXISTS (
            SELECT 1 FROM notices WHERE {kind_in(OF_A_TURN)} AND subject = games.id AND {IS_OWED}
        )""",
        {"now": stamp(now)},
    )
    return [
        StoppedGame(
            row["id"],
            row["server_id"],
            MODES[row["kind"]].game_type.calls_players,
            MODES[row["kind"]].allowance(row),
            row["revision"],
            row["turn_revision"],
            _read(row),
        )
        for row in rows
    ]


async def start(sql: Transaction, game_id: str, turn_revision: int, clock: Clock) -> None:
    """Does nothing if that turn is over."""
    await sql.run(
        "UPDATE games SET deadline = ?, remind_at = ?, stopped_at = NULL"
        " WHERE id = ? AND turn_revision = ? AND ending IS NULL",
        (stamp(clock.deadline), stamp(clock.remind_at), game_id, turn_revision),
    )
    sql.falls_due(clock.next_due)


async def queue_due(sql: Transaction, now: datetime) -> None:
    """A notice for each running clock that has reached its reminder, or its deadline."""
    queue = """
        INTO notices (kind, server_id, subject, revision, created_at, due_at)
        SELECT :about, server_id, id, turn_revision, :now, :now
        FROM games WHERE stopped_at IS NULL"""
    reminder = {"about": About.REMINDER, "now": stamp(now)}
    await sql.run(f"REPLACE {queue} AND remind_at <= :now", reminder)
    await sql.run(
        "UPDATE games SET remind_at = NULL WHERE stopped_at IS NULL AND remind_at <= :now", reminder
    )
    time_up = {"about": About.TIME_UP, "now": stamp(now)}
    await sql.run(f"INSERT OR IGNORE {queue} AND deadline <= :now", time_up)


async def next_deadline(sql: Reader, after: datetime) -> datetime | None:
    return await _next(sql, "deadline", after)


async def next_reminder(sql: Reader, after: datetime) -> datetime | None:
    return await _next(sql, "remind_at", after)


async def _next(sql: Reader, column: str, after: datetime) -> datetime | None:
    query = f"SELECT min({column}) FROM games WHERE {column} > ? AND stopped_at IS NULL"
    due: datetime | None = optional(unstamp, await sql.value(query, (stamp(after),)))
    return due


async def set_aside(sql: Transaction, game_id: str) -> None:
    """End a game that cannot be read, keeping its row for the operator."""
    query = """
        UPDATE games SET ending = ?, deadline = NULL, remind_at = NULL, stopped_at = NULL
        WHERE id = ?"""
    await sql.run(query, (Ending.ABORTED, game_id))
