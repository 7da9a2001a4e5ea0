"""Turns a clock into columns and back, and keeps the job that watches each game's."""

from datetime import datetime, timedelta

from bot.game.model.clock import Banks, Clock, Pace
from bot.game.model.game import Game
from bot.game.model.jobs import GameJob
from bot.storage import jobs
from bot.storage.database import Reader, Row, Transaction, optional, stamp, unstamp

_MOMENTS = ("deadline", "counted_to", "warn_at", "stopped_at")
_BANKS = ("movers_bank", "waiting_bank")


def columns(clock: Clock | None) -> dict[str, object]:
    stored: dict[str, object] = dict.fromkeys((*_MOMENTS, *_BANKS))
    if clock:
        stored |= {name: stamp(getattr(clock, name)) for name in _MOMENTS}
    if clock and clock.banks:
        stored |= zip(_BANKS, (bank.total_seconds() for bank in clock.banks), strict=True)
    return stored


def read(row: Row) -> Clock | None:
    if row["deadline"] is None:
        return None
    banks = [timedelta(seconds=row[name]) for name in _BANKS if row[name] is not None]
    moments = {name: optional(unstamp, row[name]) for name in _MOMENTS}
    return Clock(**moments, banks=Banks(*banks) if banks else None)


async def get(sql: Reader, game_id: str) -> Clock | None:
    row = await sql.one("SELECT * FROM games WHERE id = ?", (game_id,))
    return None if row is None else read(row)


async def look_at(sql: Transaction, game: Game, moment: datetime) -> None:
    """Set the time of the game's clock job."""
    await jobs.enqueue(sql, GameJob.CLOCK, game.board.server_id, game.id, moment, lane=game.lane)


async def look_again_if_stopped(sql: Transaction, game_id: str, now: datetime) -> None:
    query = """
        UPDATE jobs SET due_at = min(due_at, :now) WHERE kind = :kind AND subject = :id
            AND (SELECT stopped_at FROM games WHERE id = :id) NOT NULL"""
    if await sql.changes_a_row(query, {"now": stamp(now), "kind": GameJob.CLOCK, "id": game_id}):
        sql.falls_due(now)


async def next_deadline(sql: Reader, after: datetime) -> datetime | None:
    query = "SELECT min(deadline) FROM games WHERE deadline > ? AND stopped_at IS NULL"
    due: datetime | None = optional(unstamp, await sql.value(query, (stamp(after),)))
    return due


async def earliest_counted(sql: Reader) -> datetime | None:
    """Return the time before which no outage matters to any open game."""
    query = "SELECT min(counted_to) FROM games WHERE ending IS NULL"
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
