"""The extent of outages, as a condition on a table's `server_id`."""

from collections.abc import Iterable

from bot.model.location import NO_SERVER
from bot.model.outages import SHARD_SHIFT, Everywhere, Extent, InServer, OnShard


def games_within(extents: Iterable[Extent]) -> str:
    """A game with no server may be in one that the bot cannot see, and so on any shard."""
    extents = list(extents)
    is_any_shard_out = any(isinstance(extent, OnShard) for extent in extents)
    return within([*extents, InServer(NO_SERVER)] if is_any_shard_out else extents)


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
