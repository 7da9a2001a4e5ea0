"""The records that members have pasted for review."""

from datetime import datetime

from bot.model import limits
from bot.model.review import PastedRecord
from bot.rules import read_record
from bot.store.database import Reader, Transaction, stamp


async def get(sql: Reader, record_id: str, player_id: int) -> PastedRecord | None:
    query = "SELECT record FROM pasted_records WHERE id = ? AND player_id = ?"
    record = await sql.value(query, (record_id, player_id))
    return None if record is None else PastedRecord(record_id, read_record(record))


async def add(sql: Transaction, pasted: PastedRecord, player_id: int, now: datetime) -> None:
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
        (player_id, pasted.id, limits.PASTED_RECORDS - 1),
    )
