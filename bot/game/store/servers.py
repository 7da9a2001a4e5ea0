"""Stores each server's settings."""

from datetime import date

from bot.game.model.settings import RoleRefusal, Server
from bot.game.store import zones
from bot.storage.database import Reader, Row, Transaction, optional


async def get(sql: Reader, server_id: int) -> Server:
    row = await sql.one("SELECT * FROM servers WHERE server_id = ?", (server_id,))
    return Server(server_id) if row is None else _read(row)


async def save(sql: Transaction, server: Server) -> None:
    row = {
        "server_id": server.id,
        "zone": server.zone.key,
        "threads": server.threads,
        "private_practice": server.private_practice,
        "announce_channel_id": server.announce_channel_id,
        "announce_hour": server.announce_hour,
        "announced_day": optional(str, server.announced_day),
        "announcing_since": optional(str, server.announcing_since),
        "announce_role_id": server.announce_role_id,
        "champion_role_id": server.champion_role_id,
        "role_refusal": server.role_refusal,
    }
    await sql.insert("servers", row, verb="REPLACE")


def _read(row: Row) -> Server:
    return Server(
        row["server_id"],
        zones.from_key(row["zone"]),
        bool(row["threads"]),
        bool(row["private_practice"]),
        row["announce_channel_id"],
        row["announce_hour"],
        optional(date.fromisoformat, row["announced_day"]),
        optional(date.fromisoformat, row["announcing_since"]),
        row["announce_role_id"],
        row["champion_role_id"],
        optional(RoleRefusal, row["role_refusal"]),
    )
