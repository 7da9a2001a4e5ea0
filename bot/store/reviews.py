"""The engine's view of each position of a finished game, kept so that it is computed once."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Reader, Transaction


class Verdict(NamedTuple):
    value: float
    """From -1 to 1, for X."""
    best: str | None
    exact: bool


async def get(sql: Reader, game_id: str) -> list[Verdict] | None:
    stored = await sql.value("SELECT verdicts FROM reviews WHERE game_id = ?", (game_id,))
    return None if stored is None else [Verdict(*verdict) for verdict in json.loads(stored)]


async def save(sql: Transaction, game_id: str, verdicts: Sequence[Verdict]) -> None:
    """Does nothing if the game has been erased meanwhile."""
    query = "INSERT OR IGNORE INTO reviews SELECT id, ? FROM games WHERE id = ?"
    await sql.run(query, (json.dumps(verdicts, separators=(",", ":")), game_id))
