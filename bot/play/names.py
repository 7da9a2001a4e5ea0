"""Keeps players' stored display names up to date."""

from contextlib import suppress

from bot.play.club import Club
from bot.store import members
from bot.store.database import StorageError
from bot.store.game import Player

_REMEMBERED = 20_000


async def keep_current(club: Club, server_id: int, player: Player) -> None:
    key = (server_id, player.id)
    if club.checked_names.get(key) == player.name:
        return
    with suppress(StorageError):  # An old name is no reason to refuse anything.
        if await members.name_of(club.db.reader, *key) not in (None, player.name):
            async with club.db.batch() as sql:
                await members.rename(sql, server_id, player)
        if len(club.checked_names) >= _REMEMBERED:
            club.checked_names.clear()
        club.checked_names[key] = player.name
