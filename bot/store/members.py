"""Display names. Discord does not say who has left, so the last one seen is kept."""

from bot.model.seat import Player
from bot.store import disqualifications
from bot.store.database import Reader, Transaction

REMOVED_IDS = """
    SELECT player_id FROM members INDEXED BY removed_members WHERE server_id = :server AND removed
"""


async def name_of(sql: Reader, server_id: int, player_id: int) -> str | None:
    query = "SELECT name FROM members WHERE player_id = ? AND server_id = ?"
    name: str | None = await sql.value(query, (player_id, server_id))
    return name


async def servers_of(sql: Reader, player_id: int) -> list[int]:
    query = "SELECT server_id FROM members WHERE player_id = ?"
    return [row[0] for row in await sql.all(query, (player_id,))]


async def is_removed(sql: Reader, server_id: int, player_id: int) -> bool:
    query = "SELECT removed FROM members WHERE player_id = ? AND server_id = ?"
    return bool(await sql.value(query, (player_id, server_id)))


async def set_removed(sql: Transaction, server_id: int, player_id: int, *, removed: bool) -> bool:
    """Remove or restore them with their Daily results there. Return False if nothing changed."""
    changes = [
        await sql.changes_a_row(
            f"UPDATE {table} SET removed = :removed"
            " WHERE player_id = :player AND server_id = :server AND removed != :removed",
            {"removed": removed, "player": player_id, "server": server_id},
        )
        for table in ("members", "entries")
    ]
    return any(changes)


async def remember(sql: Transaction, server_id: int, player: Player) -> None:
    known = {"player_id": player.id, "server_id": server_id, "name": player.name}
    if not await rename(sql, server_id, player):
        is_removed = await disqualifications.recognise(sql, server_id, player.id)
        await sql.insert("members", known | {"removed": is_removed})


async def rename(sql: Transaction, server_id: int, player: Player) -> bool:
    """Return False, having stored nothing, for someone who is not known already."""
    query = "UPDATE members SET name = ? WHERE player_id = ? AND server_id = ?"
    return await sql.changes_a_row(query, (player.name, player.id, server_id))
