"""Time zones as people name them."""

import re
import unicodedata
from datetime import datetime
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.play.refusals import Refusal

_NOT_PLACES = {"Factory", "localtime"}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?00)?")
# As zones, EST and MST have no daylight saving, which is hardly ever what is meant.
_ABBREVIATIONS = {
    "est": "new york",
    "edt": "new york",
    "cdt": "chicago",
    "mst": "denver",
    "mdt": "denver",
    "pst": "los angeles",
    "pdt": "los angeles",
}
_COMMON = (
    *("UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York"),
    *("America/Sao_Paulo", "Europe/London", "Europe/Berlin", "Europe/Athens", "Africa/Lagos"),
    *("Asia/Dubai", "Asia/Kolkata", "Asia/Singapore", "Asia/Tokyo", "Australia/Sydney"),
    "Pacific/Auckland",
)


def find(typed: str) -> ZoneInfo:
    """Forgives case, accents and spaces, and takes a bare city or an offset like UTC+2."""
    text = _ABBREVIATIONS.get(_plain(typed), _plain(typed))
    if offset := _OFFSET.fullmatch(text):
        # The Etc zones count hours the opposite way to everyone else.
        text = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    names = [_zones()[text]] if text in _zones() else _cities().get(text, [])
    if len({_offsets(name) for name in names}) == 1:
        return ZoneInfo(names[0])
    guesses = " or ".join(f"`{name}`" for name in (names or suggest(typed))[:3] if text)
    advice = f"Did you mean {guesses}?" if guesses else "Try a large city near you, like `Berlin`."
    raise Refusal(f"That doesn't name one time zone. {advice}")


def suggest(typed: str) -> list[str]:
    """The likeliest first."""
    text = _ABBREVIATIONS.get(_plain(typed), _plain(typed))
    if not text:
        return list(_COMMON)
    starting = [
        name for city, names in _cities().items() if city.startswith(text) for name in names
    ]
    containing = [name for plain, name in _zones().items() if text in plain]
    found = list(dict.fromkeys(starting + containing))
    return found or [_cities()[city][0] for city in get_close_matches(text, _cities(), cutoff=0.7)]


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).replace("_", " ").replace("−", "-")
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(bare.casefold().split()).replace(" / ", "/")


@cache
def _zones() -> dict[str, str]:
    return {_plain(name): name for name in sorted(available_timezones() - _NOT_PLACES)}


@cache
def _cities() -> dict[str, list[str]]:
    cities: dict[str, list[str]] = {}
    for plain, name in _zones().items():
        cities.setdefault(plain.rpartition("/")[2], []).append(name)
    return cities


def _offsets(name: str) -> tuple[object, ...]:
    """Tells apart places that share a name from a place that has two."""
    return tuple(datetime(2026, month, 1, tzinfo=ZoneInfo(name)).utcoffset() for month in (1, 7))
