"""Keeps players' stored display names up to date."""

from contextlib import suppress

from bot.model.errors import StorageError
from bot.model.seat import Player
from bot.play.services import Services
from bot.store import members


async def keep_current(services: Services, server_id: int, player: Player) -> None:
    key = (server_id, player.id)
    if services.checked_names.get(key) == player.name:
        return
    with suppress(StorageError):  # An old name is no reason to refuse anything.
        if await members.name_of(services.db.reader, *key) not in (None, player.name):
            async with services.db.transaction() as sql:
                await members.rename(sql, server_id, player)
        services.checked_names[key] = player.name
