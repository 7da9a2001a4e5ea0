"""Reads time zones as people name them. The first call reads files, so make calls from a thread."""

import re
from datetime import timedelta
from itertools import chain
from zoneinfo import ZoneInfo

from bot.features.settings import refusals
from bot.features.settings.zones import names, offsets, places, spelling
from bot.features.settings.zones.meaning import Meaning, clocks, of_zone
from bot.game.model.refusals import Refusal
from bot.game.store.zones import from_key

_ABOUT_TIME = re.compile(r" ?\b(?:(?:standard|local|daylight) )?time(?: ?zone)?\b(?: in )?")
_COMMON = (
    *("UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York"),
    *("America/Sao_Paulo", "Europe/London", "Europe/Berlin", "Europe/Athens", "Africa/Lagos"),
    *("Asia/Dubai", "Asia/Kolkata", "Asia/Singapore", "Asia/Tokyo", "Australia/Sydney"),
    "Pacific/Auckland",
)


def find(typed: str) -> list[Meaning]:
    """Return each time that a place, an offset or a zone's name could mean. Refuse if none."""
    if meanings := _meanings(typed):
        return meanings
    text = spelling.plain(typed)
    if offsets.looks_like_one(text):
        raise Refusal(refusals.BAD_OFFSET)
    if cities := places.namesakes(text):
        raise Refusal(refusals.city_elsewhere, choices=[city.label for city in cities])
    raise Refusal(refusals.UNKNOWN_ZONE)


def suggest(typed: str, most: int) -> list[tuple[str, str]]:
    """Return labels with their values.

    Enter takes the first, so it does just what `typed` would.
    """
    if not typed.strip():
        return [(of_zone(zone_key).label, zone_key) for zone_key in _COMMON[:most]]
    text, meanings = spelling.plain(typed), _meanings(typed)
    suggestions = {} if len(meanings) == 1 else {typed: typed}
    completions = chain(
        offsets.completions(text),
        places.completions(text),
        names.completions(text) if text else (),
    )
    for meaning in chain(meanings, completions):
        if len(suggestions) == most:
            break
        suggestions.setdefault(meaning.label, meaning.zone_key)
    return list(suggestions.items())


def shown(zone: ZoneInfo) -> str:
    """IANA's `Etc/GMT-2` is two hours ahead of UTC, so that name is never shown."""
    offset = zone.utcoffset(None)
    if offset is not None and zone.key.startswith(("Etc/", "UTC")):
        return offsets.label(offset // timedelta(minutes=1))
    return zone.key


def _meanings(typed: str) -> list[Meaning]:
    """Return one meaning for each time that the text could mean."""
    text = spelling.plain(typed)
    name, offset = offsets.split(text)
    if not (name and offset):
        return _named(text) or _named(_ABOUT_TIME.sub("", text))
    # In "EST (UTC-5)" the name says more, and the offset picks among its meanings.
    named, fixed = _meanings(name), offsets.read(offset)
    if not (named and fixed):
        return []
    ((_, ahead),) = clocks(fixed[0].zone_key)
    return [
        each for each in named if ahead in dict(clocks(each.zone_key)).values()
    ] or named + fixed


def _named(typed: str) -> list[Meaning]:
    text = spelling.plain(typed)
    if offsets.looks_like_one(text):
        return offsets.read(text)
    if not (key := spelling.key(typed)):
        return []
    meanings = (
        names.read_short_name(text)
        or places.read_country(key)
        or names.read_iana_name(text)
        or names.read_long_name(key)
        or places.read_city_or_state(text)
        or places.read_state_code(key)
    )
    if len(meanings) > 1 and (whole_country := names.read_iana_name(text)):
        return whole_country  # IANA gives a few countries, such as Portugal, their mainland's time.
    return [
        Meaning(shown(from_key(each.zone_key)), each.zone_key)
        if each.zone_key.startswith("Etc/")
        else each
        for each in meanings
    ]
