"""Reads and changes a server's settings, and winds up one that has removed the bot."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.game import events, round
from bot.game.model.outages import OnShard
from bot.game.model.settings import Server
from bot.game.services import Services
from bot.game.store import games as stored_games
from bot.game.store import memberships, servers


async def get(services: Services, server_id: int) -> Server:
    return await servers.get(services.db.reader, server_id)


async def change(services: Services, server_id: int, **settings: Any) -> Server:
    async with services.db.transaction() as sql:
        before = await servers.get(sql, server_id)
        server = replace(before, **settings)
        await servers.save(sql, server)
        await events.settings_changed.tell(sql, before, server, services.now())
    return server


async def with_matches(services: Services) -> set[int]:
    return await stored_games.servers_with_matches(services.db.reader)


async def note_present(services: Services, server_id: int) -> None:
    async with services.db.transaction() as sql:
        await memberships.set_present(sql, [server_id])


async def note_listed(services: Services, shard: OnShard, present: Collection[int]) -> None:
    """Any of the shard's other servers removed the bot while it was away."""
    async with services.db.transaction() as sql:
        await memberships.set_present(sql, present)
        await memberships.set_others_left(sql, shard, present, services.now())


async def leave(services: Services, server_id: int) -> None:
    async with services.db.transaction() as sql:
        await memberships.set_left(sql, server_id, services.now())
    await wind_up(services, server_id)


async def wind_up(services: Services, server_id: int) -> None:
    """End what is going on in a server where nobody can move any more."""
    await events.server_left.tell(services, server_id)
    for game in await stored_games.open_matches_in(services.db.reader, server_id):
        await round.abort(services, game)
