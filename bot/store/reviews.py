"""The engine's view of each position of a finished game or a pasted record.

A review that was hurried gains a second edition. The first stays, for whoever is reading it.
"""

import json
from collections.abc import Sequence

from bot.model.review import Verdict
from bot.store.database import Reader, Transaction


async def editions(sql: Reader, game_id: str) -> list[list[Verdict]]:
    """Oldest first, and empty if the game has not been reviewed."""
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
    """Does nothing if the game has been erased meanwhile."""
    saved = json.dumps({"editions": editions}, separators=(",", ":")), game_id
    await sql.run("REPLACE INTO reviews SELECT id, ? FROM games WHERE id = ?", saved)
    await sql.run("UPDATE pasted_records SET verdicts = ? WHERE id = ?", saved)
