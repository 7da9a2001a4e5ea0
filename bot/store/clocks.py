"""Stores games' clocks. None of these writes raises a revision, so none turns a tap stale."""

from datetime import datetime

from bot.model.clock import Clock, Pace
from bot.model.game import Ending, Game
from bot.model.jobs import JobKind
from bot.store import jobs
from bot.store.database import Reader, Row, Transaction, optional, stamp, unstamp

_COLUMNS = ("deadline", "counted_to", "remind_at", "stopped_at")


def columns(clock: Clock | None) -> dict[str, object]:
    if clock is None:
        return dict.fromkeys(_COLUMNS)
    moments = clock.deadline, clock.counted_to, clock.warn_at, clock.stopped_at
    return dict(zip(_COLUMNS, map(stamp, moments), strict=True))


def read(row: Row) -> Clock | None:
    if row["deadline"] is None:
        return None
    return Clock(*(optional(unstamp, row[column]) for column in _COLUMNS))


async def get(sql: Reader, game_id: str) -> Clock | None:
    row = await sql.one(f"SELECT {', '.join(_COLUMNS)} FROM games WHERE id = ?", (game_id,))
    return None if row is None else read(row)


async def save(sql: Transaction, game: Game, clock: Clock) -> None:
    """Store a clock for the game's turn, unless that turn is over."""
    assignments = ", ".join(f"{column} = :{column}" for column in _COLUMNS)
    is_saved = await sql.changes_a_row(
        f"UPDATE games SET {assignments}"
        " WHERE id = :id AND turn_revision = :turn AND ending IS NULL",
        columns(clock) | {"id": game.id, "turn": game.turn_revision},
    )
    if is_saved and clock.stopped_at is None:
        await look_at(sql, game, clock.next_due)


async def look_at(sql: Transaction, game: Game, moment: datetime) -> None:
    """Set the time of the game's clock job."""
    await jobs.enqueue(sql, JobKind.CLOCK, game.server_id, game.id, moment, lane=game.lane)


async def look_again_if_stopped(sql: Transaction, game_id: str, now: datetime) -> None:
    query = """
        UPDATE jobs SET due_at = min(due_at, :now) WHERE kind = :kind AND subject = :id
            AND (SELECT stopped_at FROM games WHERE id = :id) NOT NULL"""
    if await sql.changes_a_row(query, {"now": stamp(now), "kind": JobKind.CLOCK, "id": game_id}):
        sql.falls_due(now)


async def next_deadline(sql: Reader, after: datetime) -> datetime | None:
    query = "SELECT min(deadline) FROM games WHERE deadline > ? AND stopped_at IS NULL"
    due: datetime | None = optional(unstamp, await sql.value(query, (stamp(after),)))
    return due


async def earliest_counted(sql: Reader) -> datetime | None:
    """Return the time before which no outage matters to any open game."""
    query = "SELECT min(counted_to) FROM games INDEXED BY open_games_by_server WHERE ending IS NULL"
    moment: datetime | None = optional(unstamp, await sql.value(query))
    return moment


async def behind(
    sql: Reader, pace: Pace, server_id: int | None, moment: datetime, after_row: int, limit: int
) -> dict[int, str]:
    """Return the ids, by row, of matches that do not yet allow for an outage that ended then."""
    index, where = (
        ("open_games_by_server", "server_id = :server")
        if server_id
        else ("open_matches_by_pace", "1")
    )
    query = f"""
        SELECT rowid, id FROM games INDEXED BY {index}
        WHERE {where} AND ending IS NULL AND pace = :pace AND rowid > :row
            AND counted_to < :moment AND deadline > :moment
        ORDER BY rowid LIMIT :limit"""
    known = {"server": server_id, "pace": pace, "moment": stamp(moment), "row": after_row}
    return {row[0]: row[1] for row in await sql.all(query, known | {"limit": limit})}


async def set_aside(sql: Transaction, game_id: str) -> None:
    """End a game that cannot be read, keeping its row for the operator."""
    cleared = ", ".join(f"{column} = NULL" for column in _COLUMNS)
    await sql.run(f"UPDATE games SET ending = ?, {cleared} WHERE id = ?", (Ending.ABORTED, game_id))
