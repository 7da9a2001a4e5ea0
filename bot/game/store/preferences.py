"""Stores what each member has chosen, apart from their language."""

from bot.game.model.settings import Preferences
from bot.game.store import zones
from bot.storage.database import Reader, Transaction, optional


async def get(sql: Reader, player_id: int) -> Preferences:
    row = await sql.one("SELECT * FROM preferences WHERE player_id = ?", (player_id,))
    if row is None:
        return Preferences()
    return Preferences(optional(zones.from_key, row["zone"]), bool(row["text_boards"]))


async def save(sql: Transaction, player_id: int, chosen: Preferences) -> None:
    zone = chosen.zone.key if chosen.zone else None
    row = {"player_id": player_id, "zone": zone, "text_boards": chosen.text_boards}
    await sql.insert("preferences", row, verb="REPLACE")
