"""Works out what the name of a city, a state or a country means."""

from collections.abc import Iterator
from functools import cache

from babel.core import get_global

from bot.features.settings.zones import spelling, tables
from bot.features.settings.zones.meaning import Meaning, clocks, of_zone, one_for_each_time
from bot.features.settings.zones.tables import City

LARGE_CITY = 300_000
COMPARABLE = 5
"""A place has a name to itself when it is this many times the size of its namesakes."""
_OTHER_NAME_DISCOUNT = 10
"""A city's other names include nicknames, which must not outweigh a town's real name."""
_OFFICIAL_TIMES = {"CN": "Asia/Shanghai", "UA": "Europe/Kyiv"}


def read_country(key: str) -> list[Meaning]:
    countries = [country for country, keys in tables.country_keys().items() if key in keys]
    return one_for_each_time(time for country in countries for time in _times_in(country))


def read_city_or_state(text: str) -> list[Meaning]:
    """The name may be followed by its state, its country or both."""
    words = spelling.words(text)
    before_comma = len(spelling.words(text.partition(",")[0])) or len(words)
    for length in (*range(before_comma, 0, -1), *range(before_comma + 1, len(words) + 1)):
        name, region = "".join(words[:length]), "".join(words[length:])
        if claims := _claims(name, region):
            claims.sort(key=lambda claim: -claim[0])
            least = claims[0][0] / COMPARABLE
            return one_for_each_time(city.meaning for weight, city in claims if weight >= least)
    return []


def read_state_code(key: str) -> list[Meaning]:
    return one_for_each_time(city.meaning for city in tables.cities_with_state_code(key))


def namesakes(typed: str) -> list[Meaning]:
    """Return the cities called by what comes before a comma."""
    key = spelling.key(typed.partition(",")[0])
    return one_for_each_time(city.meaning for city in tables.cities_named(key)) if key else []


def completions(typed: str) -> Iterator[Meaning]:
    name, comma, region = typed.partition(",")
    key, region = spelling.key(name), spelling.key(region)
    if not key:
        return
    if comma:
        named = list(tables.cities_named(key))
        fitting = [c for c in named if any(each.startswith(region) for each in _regions(c))]
        yield from (city.meaning for city in fitting or named)
        return
    for country, keys in tables.country_keys().items():
        if keys[0].startswith(key):
            yield from _times_in(country)[:1]
    for in_english in (True, False):
        yield from (city.meaning for city in tables.cities_beginning(key, in_english=in_english))


def _claims(name: str, region: str) -> list[tuple[float, City]]:
    """Return the cities that a name may stand for, weighed by how many people would mean each."""
    named = [city for city in tables.cities_named(name) if region in _regions(city)]
    exact = [city for city in named if city.keys[0] == name]
    claims: list[tuple[float, City]] = [(city.population, city) for city in exact]
    largest = exact[0].population if exact else 0
    if largest > LARGE_CITY or (region and exact):
        return claims
    for city in named:
        if (weight := city.population / _OTHER_NAME_DISCOUNT) >= largest:
            claims.append((weight, city))
    # Each town has the whole state's weight, so that none of the state's times is passed over.
    towns = [city for city in tables.cities_in_state(name) if region in _regions(city)]
    for town in towns:
        people = sum(other.population for other in towns if other.country == town.country)
        claims.append((people, town))
    return claims


def _regions(city: City) -> set[str]:
    """Return whatever may follow the city's name."""
    countries = ("", city.country.lower(), *tables.country_keys()[city.country])
    return {state + country for state in ("", *city.state_keys) for country in countries}


@cache
def _times_in(country: str) -> list[Meaning]:
    """Where there are several, each is named after its largest city."""
    name = tables.country_name(country)
    if country in _OFFICIAL_TIMES:
        return [Meaning(name, _OFFICIAL_TIMES[country])]
    zone_keys = get_global("territory_zones").get(country, [])
    kept = set(map(clocks, zone_keys))
    cities = [
        city.meaning
        for city in tables.cities_in_country(country)
        if not kept or clocks(city.zone_key) in kept
    ]
    times = one_for_each_time([*cities, *map(of_zone, sorted(zone_keys))])
    return [Meaning(name, times[0].zone_key)] if len(times) == 1 else times
