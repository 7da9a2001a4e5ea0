"""Remembers which commands were last registered with Discord."""

from bot.play.club import Club
from bot.store import meta


async def last_digest(club: Club) -> str | None:
    return await meta.get(club.db.reader, meta.Key.COMMANDS)


async def record(club: Club, digest: str) -> None:
    async with club.db.transaction() as sql:
        await meta.put(sql, meta.Key.COMMANDS, digest)
