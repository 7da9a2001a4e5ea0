"""Describes one thing that a name can mean."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from bot.game.store.zones import from_key

_AFTER_ANNOUNCED_CHANGES = datetime(2040, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Meaning:
    label: str
    """Typed back in, this means the same zone and no other."""
    zone_key: str

    @property
    def zone(self) -> ZoneInfo:
        return from_key(self.zone_key)


def of_zone(zone_key: str) -> Meaning:
    return Meaning(zone_key.replace("_", " "), zone_key)


def one_for_each_time(meanings: Iterable[Meaning]) -> list[Meaning]:
    """Keep only the first of any whose clocks always agree."""
    firsts: dict[object, Meaning] = {}
    for meaning in meanings:
        firsts.setdefault(clocks(meaning.zone_key), meaning)
    return list(firsts.values())


@cache
def clocks(zone_key: str) -> tuple[tuple[int, timedelta | None], ...]:
    """Return each offset in a year under the zone's latest rules, and the week it begins."""
    zone = from_key(zone_key)
    weeks = (_AFTER_ANNOUNCED_CHANGES + timedelta(weeks=week) for week in range(52))
    offsets = [moment.astimezone(zone).utcoffset() for moment in weeks]
    return tuple((offsets.index(offset), offset) for offset in dict.fromkeys(offsets))
