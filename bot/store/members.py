"""Display names. Discord does not say who has left, so the last one seen is kept."""

from bot.model.player import Player
from bot.store.database import Reader, Transaction


async def name_of(sql: Reader, server_id: int, player_id: int) -> str | None:
    query = "SELECT name FROM members WHERE player_id = ? AND server_id = ?"
    name: str | None = await sql.value(query, (player_id, server_id))
    return name


async def remember(sql: Transaction, server_id: int, player: Player) -> None:
    row = {"player_id": player.id, "server_id": server_id, "name": player.name}
    await sql.insert("members", row, verb="REPLACE")


async def rename(sql: Transaction, server_id: int, player: Player) -> None:
    """Stores nothing about someone who is not known already."""
    query = "UPDATE members SET name = ? WHERE player_id = ? AND server_id = ?"
    await sql.run(query, (player.name, player.id, server_id))
