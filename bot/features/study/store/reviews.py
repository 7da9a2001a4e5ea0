"""Stores the engine's view of each position of a finished game or a pasted record.

A review that was hurried gains a second edition. The first stays, for whoever is reading it.
"""

import json
from collections.abc import Sequence
from datetime import datetime

from bot.features.study.model import studied
from bot.features.study.model.review import Verdict
from bot.features.study.model.studied import PastedRecord
from bot.rules import read_record
from bot.storage.database import Reader, Transaction, stamp


async def editions(sql: Reader, game_id: str) -> list[list[Verdict]]:
    """Return them oldest first, or none if the game has not been reviewed."""
    stored = await sql.value(
        "SELECT verdicts FROM reviews WHERE game_id = :id"
        " UNION ALL SELECT verdicts FROM pasted_records WHERE id = :id",
        {"id": game_id},
    )
    if stored is None:
        return []
    read = json.loads(stored)
    # The first release stored one edition, as a bare list.
    every = [read] if isinstance(read, list) else read["editions"]
    return [[Verdict(*verdict) for verdict in edition] for edition in every]


async def save(sql: Transaction, game_id: str, editions: Sequence[Sequence[Verdict]]) -> None:
    """Store them, unless the game has been erased meanwhile."""
    saved = json.dumps({"editions": editions}, separators=(",", ":")), game_id
    await sql.run("REPLACE INTO reviews SELECT id, ? FROM games WHERE id = ?", saved)
    await sql.run("UPDATE pasted_records SET verdicts = ? WHERE id = ?", saved)


async def pasted(sql: Reader, record_id: str, player_id: int) -> PastedRecord | None:
    query = "SELECT record FROM pasted_records WHERE id = ? AND player_id = ?"
    record = await sql.value(query, (record_id, player_id))
    return None if record is None else PastedRecord(record_id, read_record(record))


async def add_pasted(sql: Transaction, pasted: PastedRecord, player_id: int, now: datetime) -> None:
    """One that is pasted again keeps its review."""
    await sql.run(
        "INSERT INTO pasted_records (id, player_id, record, pasted_at) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET pasted_at = excluded.pasted_at",
        (pasted.id, player_id, pasted.position.record, stamp(now)),
    )
    await sql.run(
        """
        DELETE FROM pasted_records WHERE rowid IN (
            SELECT rowid FROM pasted_records WHERE player_id = ? AND id != ?
            ORDER BY pasted_at DESC, rowid DESC LIMIT -1 OFFSET ?
        )""",
        (player_id, pasted.id, studied.PASTED_RECORDS - 1),
    )
