"""Stores tournaments."""

import json
from collections.abc import Collection
from dataclasses import fields
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from bot.features.tournaments.model.tournament import Format, Repeat, Stage, Tournament
from bot.game.model.clock import Pace
from bot.storage.database import Reader, Row, Transaction, optional, stamp, unstamp
from bot.storage.writer import Parameters

_READERS: dict[str, Any] = {
    **dict.fromkeys(("starts_at", "ends_at", "shown_at", "call_at"), unstamp),
    **dict.fromkeys(("wants_threads", "has_begun"), bool),
    "format": Format,
    "pace": Pace,
    "zone": ZoneInfo,
    "local_start": datetime.fromisoformat,
    "repeat": Repeat,
    "stage": Stage,
}
_IS_OPEN = f"stage = '{Stage.OPEN}'"
_IS_PAUSED = f"stage = '{Stage.FINISHED}' AND repeat != '{Repeat.NEVER}'"
_IS_ENTERED = "id IN (SELECT tournament_id FROM entrants WHERE player_id = :player)"
_WAS_PLAYED = """(
    EXISTS (SELECT 1 FROM entrants WHERE tournament_id = id AND wins + draws + losses)
    OR EXISTS (SELECT 1 FROM fixtures WHERE tournament_id = id AND x_points NOT NULL))"""
_IS_LISTED = f"server_id = :server AND ({_IS_OPEN} OR {_IS_PAUSED} OR {_WAS_PLAYED})"


async def get(sql: Reader, tournament_id: str) -> Tournament | None:
    return next(iter(await _where(sql, "id = ?", (tournament_id,))), None)


async def open_in(sql: Reader, server_id: int) -> list[Tournament]:
    """Return them in the order in which they start."""
    return await _where(sql, f"{_IS_OPEN} AND server_id = ? ORDER BY +starts_at", (server_id,))


async def paused_in(sql: Reader, server_id: int) -> list[Tournament]:
    return await _where(sql, f"{_IS_PAUSED} AND server_id = ?", (server_id,))


async def every_open(sql: Reader) -> list[Tournament]:
    return await _where(sql, _IS_OPEN, ())


async def worth_showing_in(sql: Reader, server_id: int, channel_id: int) -> Tournament | None:
    """Return one that is running, or else the last with a result, or the next, or the last."""
    condition = f"""server_id = ?
        ORDER BY {_IS_OPEN} AND has_begun DESC, {_IS_OPEN} AND has_begun AND channel_id = ? DESC,
            {_IS_OPEN} AND has_begun OR {_WAS_PLAYED} DESC, {_IS_OPEN} DESC,
            iif({_IS_OPEN} AND NOT has_begun, starts_at, -starts_at), rowid DESC
        LIMIT 1"""
    return next(iter(await _where(sql, condition, (server_id, channel_id))), None)


async def entered_by(
    sql: Reader, player_id: int, server_id: int | None, stage: Stage
) -> list[Tournament]:
    """Return them from the latest back, in one server or with None in any."""
    condition = f"""{_IS_ENTERED} AND +stage = :stage AND +server_id = ifnull(:server, server_id)
        ORDER BY starts_at DESC"""
    return await _where(sql, condition, {"player": player_id, "server": server_id, "stage": stage})


async def channels_listed(sql: Reader, server_id: int) -> list[int]:
    query = f"SELECT DISTINCT channel_id FROM tournaments WHERE {_IS_LISTED}"
    return [row[0] for row in await sql.all(query, {"server": server_id})]


async def listed(
    sql: Reader, server_id: int, channel_ids: Collection[int], player_id: int, limit: int
) -> list[Tournament]:
    """Return those in these channels or with this entrant: the open, the paused, and the past."""
    condition = f"""{_IS_LISTED}
        AND (channel_id IN (SELECT value FROM json_each(:channels)) OR {_IS_ENTERED})
        ORDER BY {_IS_OPEN} DESC, {_IS_PAUSED} DESC, iif({_IS_OPEN}, starts_at, -starts_at)
        LIMIT :limit"""
    known = {"server": server_id, "player": player_id, "limit": limit}
    return await _where(sql, condition, known | {"channels": json.dumps([*channel_ids])})


async def add(sql: Transaction, tournament: Tournament) -> None:
    values = {each.name: getattr(tournament, each.name) for each in fields(tournament)}
    await sql.insert("tournaments", _columns(values))


async def change(sql: Transaction, tournament_id: str, **values: Any) -> None:
    await sql.update("tournaments", _columns(values), "id = :id", id=tournament_id)


def _columns(values: dict[str, Any]) -> dict[str, object]:
    def written(name: str, value: Any) -> object:
        if name in ("zone", "local_start"):
            return str(value)
        return stamp(value) if isinstance(value, datetime) else value

    return {name: written(name, value) for name, value in values.items()}


async def _where(sql: Reader, condition: str, parameters: Parameters) -> list[Tournament]:
    return [*map(_read, await sql.all(f"SELECT * FROM tournaments WHERE {condition}", parameters))]


def _read(row: Row) -> Tournament:
    typed = {name: optional(read, row[name]) for name, read in _READERS.items()}
    return Tournament(**dict(row) | typed)
