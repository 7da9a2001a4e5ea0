"""Remembers which commands were last registered with Discord."""

from bot.game.services import Services
from bot.storage import meta


async def last_digest(services: Services) -> str | None:
    return await meta.get(services.db.reader, meta.Key.COMMANDS)


async def record(services: Services, digest: str) -> None:
    async with services.db.transaction() as sql:
        await meta.put(sql, meta.Key.COMMANDS, digest)
