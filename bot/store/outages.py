"""The extent of outages, as a condition on a table's `server_id`."""

from collections.abc import Iterable

from bot.model.outages import SHARD_SHIFT, Everywhere, Extent, InServer, OnShard


def within(extents: Iterable[Extent]) -> str:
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
