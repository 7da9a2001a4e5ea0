"""Stores display names. Discord does not say who has left, so the last one seen is kept."""

from bot.game.model.seat import Player
from bot.storage.database import Reader, Transaction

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
        is_removed = await _recognise(sql, server_id, player.id)
        await sql.insert("members", known | {"removed": is_removed})


async def rename(sql: Transaction, server_id: int, player: Player) -> bool:
    """Return False, having stored nothing, for someone who is not known already."""
    query = "UPDATE members SET name = ? WHERE player_id = ? AND server_id = ?"
    return await sql.changes_a_row(query, (player.name, player.id, server_id))


async def erase(sql: Transaction, player_id: int) -> None:
    """Delete their rows from every table, so that no new one can be overlooked."""
    # A game's changes of rating go with it, and could not be found by player without reading all.
    tables = """
        SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND columns.name = 'player_id'
            AND tables.name != 'rating_changes'"""
    for (table,) in await sql.all(tables):
        await sql.run(f"DELETE FROM {table} WHERE player_id = ?", (player_id,))


async def _recognise(sql: Transaction, server_id: int, player_id: int) -> bool:
    """Give a member who is back after /forget their rows again. Return whether one is a removal."""
    query = """
        UPDATE disqualifications SET player_id = :player
        WHERE player_id IS NULL AND server_id = :server
            AND +player_key = player_key((SELECT value FROM meta WHERE key = 'secret'), :player)
        RETURNING is_removal"""
    return any(row[0] for row in await sql.all(query, {"player": player_id, "server": server_id}))
