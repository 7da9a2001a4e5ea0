"""The names of zones themselves: `Europe/Berlin`, `CEST` and `Central European Time`."""

from collections.abc import Iterator
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global

from bot.features.settings.zones import spelling
from bot.features.settings.zones.meaning import Meaning, of_zone, one_for_each_time

_NOT_PLACES = {"Factory", "localtime"}
# Each stands for a place, daylight saving and all: whoever says EST in July means New York's time.
# A name that is listed twice is ambiguous.
SHORT_NAMES = {
    "UTC": "Z, Coordinated Universal Time",
    "GMT": "GMT",
    "America/St_Johns": "NST, NDT",
    "America/Halifax": "AST, ADT",
    "America/New_York": "ET, EST, EDT, Eastern, US Eastern, Eastern US, NYC",
    "America/Chicago": "CT, CST, CDT, Central, US Central, Central US",
    "America/Denver": "MT, MST, MDT, Mountain, US Mountain, Mountain US",
    "America/Los_Angeles": "PT, PST, PDT, Pacific, US Pacific, Pacific US, LA, SF",
    "America/Anchorage": "AKT, AKST, AKDT",
    "America/Puerto_Rico": "AST",
    "America/Sao_Paulo": "BRT",
    "America/Argentina/Buenos_Aires": "ART",
    "America/Santiago": "CLT, CLST",
    "America/Bogota": "COT",
    "America/Lima": "PET",
    "America/Caracas": "VET",
    "America/Montevideo": "UYT",
    "Europe/London": "BST",
    "Europe/Lisbon": "WET, WEST",
    "Europe/Berlin": "CET, CEST, MEST, MEZ, MESZ",
    "Europe/Athens": "EET, EEST",
    "Europe/Moscow": "MSK, МСК",
    "Europe/Istanbul": "TRT, TSİ",
    "Africa/Lagos": "WAT",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "Africa/Johannesburg": "SAST",
    "Asia/Kolkata": "IST",
    "Europe/Dublin": "IST",
    "Asia/Jerusalem": "IST, IDT",
    "Asia/Riyadh": "AST",
    "Asia/Tehran": "IRST",
    "Asia/Dubai": "GST",
    "Asia/Karachi": "PKT",
    "Asia/Kathmandu": "NPT",
    "Asia/Dhaka": "BST",
    "Asia/Yangon": "MMT",
    "Asia/Bangkok": "ICT",
    "Asia/Jakarta": "WIB",
    "Asia/Makassar": "WITA",
    "Asia/Jayapura": "WIT",
    "Asia/Shanghai": "CST, 北京时间",
    "America/Havana": "CST",
    "Asia/Hong_Kong": "HKT",
    "Asia/Singapore": "SGT, SST",
    "Asia/Kuala_Lumpur": "MYT",
    "Asia/Manila": "PHT, PHST",
    "Asia/Seoul": "KST",
    "Asia/Tokyo": "JST",
    "Australia/Perth": "AWST",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Darwin": "ACST",
    "Australia/Sydney": "AET, AEST, AEDT",
    "Australia/Brisbane": "AEST",
    "Pacific/Auckland": "NZT, NZST, NZDT",
    "Pacific/Guam": "ChST",
    "Pacific/Pago_Pago": "SST",
    "Pacific/Honolulu": "HST",
    "America/Adak": "HDT",
}


def read_short_name(text: str) -> list[Meaning]:
    return [of_zone(zone_key) for zone_key in _short_names().get(text.replace(".", ""), [])]


def read_iana_name(text: str) -> list[Meaning]:
    """Read the whole name, or its last part where that has one meaning."""
    if text in _iana_names():
        return [of_zone(_iana_names()[text])]
    endings = (key for name, key in _iana_names().items() if name.rpartition("/")[2] == text)
    meanings = one_for_each_time(map(of_zone, endings))
    return meanings if len(meanings) == 1 else []


def read_long_name(key: str) -> list[Meaning]:
    return one_for_each_time(map(of_zone, _long_names().get(key, [])))


def completions(text: str) -> Iterator[Meaning]:
    for name, zone_key in _iana_names().items():
        begins = name.startswith(text) or name.rpartition("/")[2].startswith(text)
        if begins and "/" in name and not name.startswith("etc/"):
            yield of_zone(zone_key)


@cache
def _iana_names() -> dict[str, str]:
    return {spelling.plain(name): name for name in sorted(available_timezones() - _NOT_PLACES)}


@cache
def _short_names() -> dict[str, list[str]]:
    zone_keys: dict[str, list[str]] = {}
    for zone_key, names in SHORT_NAMES.items():
        for name in names.split(", "):
            zone_keys.setdefault(spelling.plain(name), []).append(zone_key)
    return zone_keys


@cache
def _long_names() -> dict[str, list[str]]:
    """Many zones keep "Eastern Time". It means the one that its initials mean, if any."""
    known = set(_iana_names().values())
    members: dict[str, list[str]] = {}
    for zone_key, group in sorted(get_global("meta_zones").items()):
        if zone_key in known:
            members.setdefault(group, []).append(zone_key)
    zone_keys = {"britishsummertime": ["Europe/London"], "irishstandardtime": ["Europe/Dublin"]}
    for group, keys in members.items():
        for name in Locale("en").meta_zones.get(group, {}).get("long", {}).values():
            initials = "".join(word[0] for word in spelling.words(name))
            usual = [key for key in _short_names().get(initials, []) if key in keys]
            zone_keys[spelling.key(name)] = usual or keys
    return zone_keys | {"greenwichmeantime": ["GMT"]}
