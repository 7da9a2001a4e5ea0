"""Erases servers that removed the bot long ago, in steps so short that a running bot can write."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.features.privacy import store
from bot.features.privacy.play import forgetting
from bot.game import round
from bot.game.services import Services
from bot.game.store import members, memberships

_GAMES_AT_ONCE = 200


class GoneServer(NamedTuple):
    id: int
    left_at: datetime
    member_ids: list[int]
    game_ids: list[str]

    @property
    def size(self) -> int:
        return len(self.member_ids) + len(self.game_ids)


async def gone_for(services: Services, time_gone: timedelta) -> list[GoneServer]:
    sql, moment = services.db.reader, services.now() - time_gone
    left = await memberships.left_before(sql, moment)
    in_use = await store.used_since(sql, left, moment)
    member_ids, game_ids = await store.members_of(sql, left), await store.games_in(sql, left)
    return [
        GoneServer(server_id, left_at, member_ids[server_id], game_ids[server_id])
        for server_id, left_at in left.items()
        if server_id not in in_use
    ]


async def erase(
    services: Services, servers: Sequence[GoneServer], on_progress: Callable[[float], None]
) -> int:
    """Return how many were erased. One that has invited the bot back meanwhile is left."""
    erased, done, total = 0, 0, sum(server.size for server in servers)
    for server in servers:
        if await memberships.is_gone(services.db.reader, server.id):
            async for count in _erase_in_steps(services, server):
                done += count
                on_progress(done / total)
            erased += 1
    return erased


async def _erase_in_steps(services: Services, server: GoneServer) -> AsyncIterator[int]:
    """Yield how much of its size each step has taken."""
    for start in range(0, len(server.game_ids), _GAMES_AT_ONCE):
        game_ids = server.game_ids[start : start + _GAMES_AT_ONCE]
        async with _then_giving_way(), services.db.transaction() as sql:
            await round.erase_from_server(sql, game_ids)
        yield len(game_ids)
    for player_id in server.member_ids:
        async with _then_giving_way():
            await _erase_member(services, server.id, player_id)
        yield 1
    async with _then_giving_way(), services.db.transaction() as sql:
        await store.erase_server(sql, server.id)
        await forgetting.schedule_scrub(services, sql)


async def _erase_member(services: Services, server_id: int, player_id: int) -> None:
    """Someone who has played nowhere else is erased as if by /forget."""
    if await members.servers_of(services.db.reader, player_id) == [server_id]:
        await forgetting.erase_rows(services, player_id)
    else:
        async with services.db.transaction() as sql:
            await store.erase_member_from(sql, server_id, player_id)


@asynccontextmanager
async def _then_giving_way() -> AsyncIterator[None]:
    """SQLite keeps no queue of writers, so the bot gets in only if the lock is mostly free."""
    began = time.perf_counter()
    yield
    await asyncio.sleep(2 * (time.perf_counter() - began))
