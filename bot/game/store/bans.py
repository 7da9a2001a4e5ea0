"""Stores bans. A row knows its member by a keyed hash, and until /forget by their id too."""

from bot.game.model.bans import Ban
from bot.storage.database import Reader, Transaction

_THE_BAN = "server_id = ? AND key = ?"


async def every(sql: Reader) -> set[Ban]:
    return {Ban(*row) for row in await sql.all("SELECT server_id, key FROM bans")}


async def ids_in(sql: Reader, server_id: int) -> list[int | None]:
    query = "SELECT banned_id FROM bans WHERE server_id = ? ORDER BY banned_id"
    return [row[0] for row in await sql.all(query, (server_id,))]


async def id_of(sql: Reader, ban: Ban) -> int | None:
    """Return None if it has been lifted, or its member has been forgotten."""
    banned_id: int | None = await sql.value(f"SELECT banned_id FROM bans WHERE {_THE_BAN}", ban)
    return banned_id


async def add(sql: Transaction, ban: Ban, banned_id: int) -> None:
    await sql.insert("bans", ban._asdict() | {"banned_id": banned_id}, verb="REPLACE")


async def remove(sql: Transaction, ban: Ban) -> bool:
    return await sql.changes_a_row(f"DELETE FROM bans WHERE {_THE_BAN}", ban)


async def make_anonymous(sql: Transaction, player_id: int) -> None:
    await sql.update("bans", {"banned_id": None}, "banned_id = :id", id=player_id)
