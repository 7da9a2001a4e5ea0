"""Stores outages, and turns their extents into conditions on a table's `server_id`."""

from collections.abc import Collection, Iterable
from datetime import datetime

from bot.game.model.jobs import GameJob
from bot.game.model.location import NO_SERVER
from bot.game.model.outages import SHARD_SHIFT, Everywhere, Extent, InServer, OnShard, Outage
from bot.storage.database import Reader, Transaction, stamp, unstamp


async def every(sql: Reader) -> list[Outage]:
    rows = await sql.all("SELECT extent, since, until FROM outages ORDER BY until")
    return [Outage(_read(extent), unstamp(since), unstamp(until)) for extent, since, until in rows]


async def save(sql: Transaction, outages: Iterable[Outage]) -> None:
    """One that is stored already is lengthened."""
    await sql.run_many(
        "INSERT INTO outages VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET until = max(until, excluded.until)",
        [(_written(extent), stamp(since), stamp(until)) for extent, since, until in outages],
    )


async def delete(sql: Transaction, ended_by: datetime | None = None) -> None:
    await sql.run("DELETE FROM outages WHERE until <= ifnull(?, until)", (stamp(ended_by),))


def holding_back_jobs(extents: Collection[Extent]) -> str:
    """Return a condition on `jobs`. The clock of a game with no server waits for any shard."""
    is_any_shard_out = any(isinstance(extent, OnShard) for extent in extents)
    for_clocks = [*extents, InServer(NO_SERVER)] if is_any_shard_out else extents
    return f"iif(kind = '{GameJob.CLOCK}', {_within(for_clocks)}, {_within(extents)})"


def _within(extents: Iterable[Extent]) -> str:
    servers, shards = [], []
    for extent in extents:
        match extent:
            case Everywhere():
                return "1"
            case OnShard(number, count):
                shards.append(f"(server_id >> {SHARD_SHIFT}) % {count:d} = {number:d}")
            case InServer(server_id):
                servers.append(f"{server_id:d}")
    in_servers = f"server_id IN ({', '.join(servers)})"
    return f"({' OR '.join([in_servers, *shards])})"


def _written(extent: Extent) -> str:
    match extent:
        case OnShard(number, count):
            return f"shard {number} {count}"
        case InServer(server_id):
            return f"server {server_id}"
    return "everywhere"


def _read(written: str) -> Extent:
    match written.split():
        case ["shard", number, count]:
            return OnShard(int(number), int(count))
        case ["server", server_id]:
            return InServer(int(server_id))
    return Everywhere.BOT_AWAY
