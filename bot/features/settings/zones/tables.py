"""Reads the shipped tables of cities and countries, which `bot.lab.cities` builds.

The cities stay as the file's bytes and are searched in place, which takes a fraction of the
memory of an index and no time to load.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from babel import Locale

from bot.features.settings.zones import spelling
from bot.features.settings.zones.meaning import Meaning

CITIES_FILE = "cities.tsv"
COUNTRIES_FILE = "countries.tsv"


@dataclass(frozen=True, slots=True)
class City:
    name: str
    state: str
    country: str
    zone_key: str
    population: int
    state_keys: list[str]
    keys: list[str]
    """Its English name comes first."""

    @property
    def meaning(self) -> Meaning:
        state = "" if spelling.key(self.state) == self.keys[0] else self.state
        parts = (self.name, state, country_name(self.country))
        return Meaning(", ".join(filter(None, parts)), self.zone_key)


def cities_named(key: str) -> Iterator[City]:
    """Yield the largest first, as every search here does."""
    return _cities_with(f"|{key}|")


def cities_beginning(key: str, *, in_english: bool) -> Iterator[City]:
    return _cities_with(f"\t|{key}" if in_english else f"|{key}")


def cities_in_state(key: str) -> Iterator[City]:
    return _cities_with(f"\t;{key};")


def cities_with_state_code(code: str) -> Iterator[City]:
    return (city for city in _cities_with(f";{code};") if city.state_keys[1:] == [code])


def cities_in_country(country: str) -> Iterator[City]:
    return (city for city in _cities_with(f"\t{country}\t") if city.country == country)


@cache
def country_name(country: str) -> str:
    return str(Locale("en").territories[country])


@cache
def country_keys() -> dict[str, list[str]]:
    """Return each country's names, by its code."""
    lines = files(__package__).joinpath(COUNTRIES_FILE).read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {country: keys for country, *keys in rows}


def _cities_with(text: str) -> Iterator[City]:
    table, sought = _city_table(), text.encode(errors="replace")
    end = 0
    while (found := table.find(sought, end)) >= 0:
        start, end = table.rfind(b"\n", 0, found) + 1, table.index(b"\n", found)
        name, state, country, zone, people, state_keys, keys = table[start:end].decode().split("\t")
        yield City(
            name,
            state,
            country,
            zone,
            int(people),
            state_keys.split(";")[1:-1],
            keys.split("|")[1:-1],
        )


@cache
def _city_table() -> bytes:
    return files(__package__).joinpath(CITIES_FILE).read_bytes()
