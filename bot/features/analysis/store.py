"""Stores analysis boards."""

from datetime import datetime

from bot.features.analysis import model
from bot.features.analysis.model import Analysis
from bot.rules import read_record
from bot.storage.database import Reader, Transaction, stamp


async def get(sql: Reader, analysis_id: str) -> Analysis | None:
    query = "SELECT player_id, main, line, is_public, shows_values FROM analyses WHERE id = ?"
    if (row := await sql.one(query, (analysis_id,))) is None:
        return None
    owner_id, main, line, *flags = row
    return Analysis(analysis_id, owner_id, read_record(main), read_record(line), *map(bool, flags))


async def add(sql: Transaction, analysis: Analysis, now: datetime) -> None:
    own = {"id": analysis.id, "player_id": analysis.owner_id, "is_public": analysis.is_public}
    await sql.insert("analyses", own | _changing(analysis, now))
    oldest = """
        DELETE FROM analyses WHERE rowid IN (
            SELECT rowid FROM analyses WHERE player_id = ? AND is_public = ? AND id != ?
            ORDER BY used_at DESC, rowid DESC LIMIT -1 OFFSET ?
        )"""
    await sql.run(oldest, (analysis.owner_id, analysis.is_public, analysis.id, model.KEPT - 1))


async def save(sql: Transaction, analysis: Analysis, now: datetime) -> None:
    await sql.update("analyses", _changing(analysis, now), "id = :id", id=analysis.id)


def _changing(analysis: Analysis, now: datetime) -> dict[str, object]:
    return {
        "main": analysis.main.record,
        "line": analysis.line.record,
        "shows_values": analysis.shows_values,
        "used_at": stamp(now),
    }
