"""Where players cannot reach the bot, and since when."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

SHARD_SHIFT = 22
"""A server's shard is `(id >> SHARD_SHIFT) % count`. Direct messages, as server 0, are on 0."""


class Everywhere(Enum):
    NOT_CONNECTED = auto()
    API_FAILING = auto()


@dataclass(frozen=True, slots=True)
class OnShard:
    number: int
    count: int

    @staticmethod
    def of(server_id: int, count: int) -> "OnShard":
        return OnShard((server_id >> SHARD_SHIFT) % count, count)


@dataclass(frozen=True, slots=True)
class InServer:
    id: int


Extent = Everywhere | OnShard | InServer


class Outages:
    def __init__(self) -> None:
        self.current: dict[Extent, datetime] = {}
        self.unswept: dict[Extent, datetime] = {}
        """Kept until their clocks have been stopped, even if they are over by then."""
        self.refused: list[datetime] = []
        """When each unsaved tap or command arrived. A list, as more can fail during a sweep."""

    def begin(self, extent: Extent, since: datetime) -> None:
        if extent not in self.current:
            self.current[extent] = since
            self.unswept.setdefault(extent, since)

    def end(self, extent: Extent) -> bool:
        """False if there was no such outage."""
        return self.current.pop(extent, None) is not None
