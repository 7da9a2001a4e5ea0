"""Single values that belong to the whole bot."""

from enum import StrEnum

from bot.store.database import Reader, Transaction


class Key(StrEnum):
    SECRET = "secret"
    HEARTBEAT = "heartbeat"
    COMMANDS = "commands"
    ERASURE = "erasure"
    """Names the latest erasure, for as long as the files may hold copies of its rows."""


async def get(sql: Reader, key: Key) -> str | None:
    value: str | None = await sql.value("SELECT value FROM meta WHERE key = ?", (key,))
    return value


async def put(sql: Transaction, key: Key, value: str) -> None:
    await sql.insert("meta", {"key": key, "value": value}, verb="REPLACE")


async def remove(sql: Transaction, key: Key, value: str) -> None:
    """Does nothing if the key has another value by now."""
    await sql.run("DELETE FROM meta WHERE key = ? AND value = ?", (key, value))
