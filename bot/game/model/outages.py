"""An outage is a time in which players could not reach the bot, everywhere or in some servers."""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from bot.game.model.clock import Spell
from bot.game.model.location import NO_SERVER

SHARD_SHIFT = 22
"""A server's shard is `(id >> SHARD_SHIFT) % count`. Direct messages, as server 0, are on 0."""


class Everywhere(Enum):
    NOT_CONNECTED = auto()
    API_FAILING = auto()
    BOT_AWAY = auto()
    """The bot was down, asleep or stuck, or could not store a move."""

    def covers(self, server_id: int) -> bool:
        return True


@dataclass(frozen=True, slots=True)
class OnShard:
    number: int
    count: int

    @staticmethod
    def of(server_id: int, count: int) -> "OnShard":
        return OnShard((server_id >> SHARD_SHIFT) % count, count)

    def covers(self, server_id: int) -> bool:
        """A game with no server may be in one that the bot cannot see, and so on any shard."""
        return server_id == NO_SERVER or self == OnShard.of(server_id, self.count)


@dataclass(frozen=True, slots=True)
class InServer:
    id: int

    def covers(self, server_id: int) -> bool:
        return server_id == self.id


Extent = Everywhere | OnShard | InServer


class Outage(NamedTuple):
    extent: Extent
    since: datetime
    until: datetime


class LostTime(NamedTuple):
    """A restored database knows nothing of what happened between these times."""

    since: datetime
    until: datetime


class Outages:
    """Holds every outage that some game may not yet have been given its time back for."""

    def __init__(self) -> None:
        self.current: dict[Extent, datetime] = {}
        """Each that is still going on maps to when it began."""
        self.past: list[Outage] = []
        """They are in the order in which they ended."""
        self.unsaved: list[Outage] = []

    def begin(self, extent: Extent, since: datetime) -> None:
        self.current.setdefault(extent, since)

    def end(self, extent: Extent, now: datetime) -> bool:
        """Return False if there was no such outage."""
        since = self.current.pop(extent, None)
        if since is not None:
            self.add(Outage(extent, min(since, now), now))
        return since is not None

    def add(self, outage: Outage) -> None:
        insort(self.past, outage, key=lambda each: each.until)
        self.unsaved.append(outage)

    def is_out(self, server_id: int) -> bool:
        return any(extent.covers(server_id) for extent in self.current)

    def spells(self, server_id: int, after: datetime) -> list[Spell]:
        """Return the times that a server was out, and that ended after a moment or have not ended.

        They are in order, and outages that overlap make one spell, so that they count once.
        """
        joined: list[Spell] = []
        for since, until in sorted(self._within(server_id, after), key=lambda each: each.since):
            last = joined[-1] if joined else None
            if last and (last.until is None or since <= last.until):
                joined[-1] = Spell(last.since, until and last.until and max(until, last.until))
            else:
                joined.append(Spell(since, until))
        return joined

    def forget_before(self, moment: datetime) -> None:
        self.past = [each for each in self.past if each.until > moment]

    def go_back(self, now: datetime, by: timedelta) -> None:
        """Take the times that have not come back with the machine's clock."""

        def moved(outage: Outage) -> Outage:
            since, until = (
                min(at - by, now) if at > now else at for at in (outage.since, outage.until)
            )
            return Outage(outage.extent, since, max(since, until))

        self.current = {extent: min(since, now) for extent, since in self.current.items()}
        self.past = sorted(map(moved, self.past), key=lambda each: each.until)
        self.unsaved = [*map(moved, self.unsaved)]

    def _within(self, server_id: int, after: datetime) -> Iterator[Spell]:
        recent = takewhile(lambda each: each.until > after, reversed(self.past))
        for extent, since, until in recent:
            if extent.covers(server_id):
                yield Spell(since, until)
        for extent, since in self.current.items():
            if extent.covers(server_id):
                yield Spell(since, None)
