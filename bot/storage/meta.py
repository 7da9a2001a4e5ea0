"""Stores single values that belong to the whole bot."""

from enum import StrEnum

from bot.storage.database import Reader, Transaction


class Key(StrEnum):
    SECRET = "secret"
    HEARTBEAT = "heartbeat"
    COMMANDS = "commands"


async def get(sql: Reader, key: Key) -> str | None:
    value: str | None = await sql.value("SELECT value FROM meta WHERE key = ?", (key,))
    return value


async def put(sql: Transaction, key: Key, value: str) -> None:
    await sql.insert("meta", {"key": key, "value": value}, verb="REPLACE")
