"""Stores single values that belong to the whole bot."""

from enum import StrEnum

from bot.storage.database import Reader, Transaction


class Key(StrEnum):
    SECRET = "secret"
    HEARTBEAT = "heartbeat"
    COMMANDS = "commands"
    LOST_TIME = "lost-time"
    """The latest restore went back to the first of these two times, from the second."""
    RESTORED = "restored"
    """This is there until the features have heard of a restore."""
    ROLES_CARRIED = "roles-carried"
    """That restore found out who holds a champion's role, from the database that it replaced."""
    USAGE_LOGGED = "usage-logged"


async def get(sql: Reader, key: Key) -> str | None:
    value: str | None = await sql.value("SELECT value FROM meta WHERE key = ?", (key,))
    return value


async def put(sql: Transaction, key: Key, value: str) -> None:
    await sql.insert("meta", {"key": key, "value": value}, verb="REPLACE")


async def take(sql: Transaction, key: Key) -> bool:
    """Delete a value, and tell whether there was one."""
    return await sql.changes_a_row("DELETE FROM meta WHERE key = ?", (key,))
