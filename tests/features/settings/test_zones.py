"""Time zones as people name them, and the suggestions that are made as they type."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.chat.words import explain
from bot.features.settings import zones
from bot.features.settings.zones import names, offsets, places, tables
from bot.features.settings.zones.meaning import clocks
from bot.game.model import limits
from bot.game.model.refusals import Refusal
from bot.game.store.zones import from_key

CITIES = list(tables.cities_beginning("", in_english=True))
LARGE_CITIES = [city for city in CITIES if city.population > 300_000]
IANA_NAMES = sorted(available_timezones() - {"Factory", "localtime"})
NAMED = {
    "Europe/Berlin": "europe/berlin; Berlin time; CEST; München; Muenchen; Germany; Deutschland; "
    "Central European Summer Time; Munich, Bavaria; \u200eBerlin; Ｂｅｒｌｉｎ",
    "America/New_York": " new york ; EST; NYC; Portland, ME; Portland Maine; Washington, D.C.; "
    "NY; US Eastern; EST (UTC-5); Eastern time zone; New York (GMT-4)",
    "America/Los_Angeles": "San Francisco; PST; Pacific Time; California; San Jose, CA, USA",
    "America/Chicago": "Paris, Texas; Central Standard Time; St. Louis, MO; Saint Louis, US",
    "America/Toronto": "London, ON; London, Canada",
    "America/Sao_Paulo": "São Paulo; Campinas, SP",
    "America/Argentina/Buenos_Aires": "Argentina",
    "America/Barbados": "Bridgetown",
    "Africa/Cairo": "القاهرة; مصر",
    "Asia/Kolkata": "Delhi; India; Mumbai; Bombay; मुंबई; Pune, Maharashtra; Hyderabad, India",
    "Asia/Karachi": "Islamabad; Hyderabad, Pakistan",
    "Asia/Seoul": "서울; 부산; Korea",
    "Asia/Shanghai": "China; 北京; Xi'an; 深圳，中国",
    "Asia/Tbilisi": "Georgia",
    "Asia/Tokyo": "TOKYO; 東京; JST; 日本",
    "Europe/Istanbul": "İZMİR; Türkiye",
    "Europe/London": "UK; England; Birmingham; UK time; time in London",
    "Europe/Moscow": "Москва; St Petersburg",
    "Europe/Warsaw": "Łódź; Lodz; Warszawa",
    "Pacific/Apia": "Samoa",
    "UTC": "utc; UTC+0; -00:00",
}


def find(typed):
    (meaning,) = zones.find(typed)
    return meaning.zone


def outcome(typed):
    """The key of each zone that it could mean, or the refusal."""
    try:
        return " ".join(meaning.zone_key for meaning in zones.find(typed))
    except Refusal as refusal:
        return explain(refusal)


def keeps_the_clocks_of(typed, zone_key):
    return clocks(find(typed).key) == clocks(zone_key)


@pytest.mark.parametrize(("zone_key", "spellings"), NAMED.items())
def test_a_zone_as_people_name_it(zone_key, spellings):
    typed = spellings.split("; ")
    assert {each: outcome(each) for each in typed} == dict.fromkeys(typed, zone_key)


@pytest.mark.parametrize(
    ("spellings", "minutes", "shown"),
    [
        ("+2; UTC+2; gmt + 02:00; +0200; ＵＴＣ＋２; (UTC+02:00); Etc/GMT-2", 120, "UTC+2"),
        ("gmt −05:00; -5; UTC–5; -500", -300, "UTC−5"),
        ("UTC+5:30; GMT +05:30; +530; +5.5; +5,5; +5.30; +5h30", 330, "UTC+5:30"),
        ("UTC+0545; +5.75; +5.45", 345, "UTC+5:45"),
        ("utc-3.5; -0330", -210, "UTC−3:30"),
        ("+8 GMT; +8utc; +08:00 UTC", 480, "UTC+8"),
        ("-0:30", -30, "UTC−0:30"),
    ],
)
def test_an_offset_as_people_type_it(spellings, minutes, shown):
    for typed in spellings.split("; "):
        zone = from_key(find(typed).key)
        assert datetime(2026, 7, 1, tzinfo=UTC).astimezone(zone).utcoffset() == timedelta(
            minutes=minutes
        )
        assert zones.shown(zone) == shown


def test_every_offset_is_stored_and_shown_in_a_form_that_reads_back():
    for minutes in offsets.ACCEPTED:
        zone = find(offsets.label(minutes))
        assert zone.utcoffset(None) == timedelta(minutes=minutes)
        assert from_key(zone.key) is find(zone.key) is find(zones.shown(zone)) is zone


@pytest.mark.parametrize(
    "typed", ["", ",", "|", "../../zoneinfo/UTC", "Atlantis", "\0", "\ud800", "Berlni", "Berlin+1"]
)
def test_nothing_is_guessed(typed):
    assert outcome(typed).startswith("That doesn't name one time zone. Try a large city")


@pytest.mark.parametrize("typed", ["UTC+40", "-12:15", "+14:15", "+5:20", "+5.3", "UTC-", "+1/+2"])
def test_an_impossible_offset_is_told_the_range(typed):
    assert "from `UTC−12` to `UTC+14`" in outcome(typed)


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("IST", {"Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"}),
        ("CST", {"America/Chicago", "Asia/Shanghai", "America/Havana"}),
        ("BST", {"Europe/London", "Asia/Dhaka"}),
        ("Spain", {"Europe/Madrid", "Atlantic/Canary"}),
        ("Indonesia", {"Asia/Jakarta", "Asia/Makassar", "Asia/Jayapura"}),
        ("Texas", {"America/Chicago", "America/Denver"}),
        ("Hyderabad", {"Asia/Kolkata", "Asia/Karachi"}),
        ("San Jose", {"America/Los_Angeles", "America/Costa_Rica"}),
        ("CST (UTC+8)", {"Asia/Shanghai"}),
        ("Berlin (UTC-5)", {"Europe/Berlin", "Etc/GMT+5"}),
    ],
)
def test_a_name_with_several_times_gives_each(typed, choices):
    assert set(outcome(typed).split()) == choices


def test_a_city_in_the_wrong_region_is_refused_with_a_choice_that_works():
    named = outcome("Munich, North Dakota").split("`")[1::2]
    assert [*map(outcome, named)] == ["Europe/Berlin"]


def test_every_iana_name_keeps_its_clocks():
    endings = {}
    for name in IANA_NAMES:
        endings.setdefault(name.rpartition("/")[2], []).append(name)
        assert keeps_the_clocks_of(name, name) or name in ("EST", "MST"), name
    for ending, (name, *others) in endings.items():
        is_plain = ending not in ("EST", "MST", "Samoa") and not name.startswith("Etc/")
        if is_plain and all(clocks(other) == clocks(name) for other in others):
            assert keeps_the_clocks_of(ending, name), ending


def test_every_large_city_is_found_or_offered_unless_another_place_owns_its_name():
    assert len(LARGE_CITIES) > 1900
    overshadowed = set()
    for city in LARGE_CITIES:
        if clocks(city.zone_key) not in map(clocks, outcome(city.name).split()):
            overshadowed.add(f"{city.name}, {city.country}")
        assert keeps_the_clocks_of(f"{city.name}, {city.state}, {city.country}", city.zone_key)
    assert overshadowed == {
        "Armenia, CO",
        "Córdoba, ES",
        "London, CA",
        "San Juan, PR",
        "Victoria, HK",
    }


def test_every_country_with_one_time_is_found():
    refused = {
        country
        for country in tables.country_keys()
        if outcome(tables.country_name(country)) not in IANA_NAMES
    }
    uninhabited = {"AQ", "BV", "HM", "UM"}
    assert " ".join(sorted(refused - uninhabited)) == (
        "AU BR CA CD CL EC ES FM GL ID KI MN MX NZ PF PG RU US"
    )


def test_every_label_reads_back_as_its_zone():
    meanings = [
        *(city.meaning for city in CITIES),
        *(time for keys in tables.country_keys().values() for time in places.read_country(keys[0])),
        *names.completions(""),
        *map(zones.of_zone, names.SHORT_NAMES),
    ]
    for meaning in meanings:
        assert len(meaning.label) <= limits.LONGEST_INPUT
        assert keeps_the_clocks_of(meaning.label, meaning.zone_key), meaning
    for zone_key in {meaning.zone_key for meaning in meanings}:
        assert outcome(zone_key) == zone_key


def test_the_first_suggestion_does_what_was_typed_and_every_label_what_its_value_does():
    texts = [
        *(typed for spellings in NAMED.values() for typed in spellings.split("; ")),
        *(city.meaning.label for city in LARGE_CITIES[::100]),
        *("GMT+12:45", "UTC-10", "Etc/GMT-12", "+0545", "Spain", "IST", "Hyderabad"),
    ]
    labelled = set()
    for typed in {text[:end] for text in texts for end in range(1, len(text) + 1)} - {" "}:
        suggestions = zones.suggest(typed, 25)
        assert len(suggestions) <= 25
        assert outcome(suggestions[0][1]) == outcome(typed), typed
        labelled.update(suggestions)
    for label, value in labelled | set(zones.suggest("", 25)):
        assert label == value or keeps_the_clocks_of(label, value), label


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("GMT+5", ["UTC+5", "UTC+5:30", "UTC+5:45"]),
        ("san fr", ["san fr", "San Francisco, California, United States"]),
        ("Моск", ["Моск", "Moscow, Russia"]),
        ("germ", ["germ", "Germany"]),
        ("portland, m", ["portland, m", "Portland, Maine, United States"]),
        ("europe/ber", ["europe/ber", "Europe/Berlin"]),
        ("BST", ["BST", "Europe/London", "Asia/Dhaka"]),
    ],
)
def test_completions_follow_what_was_typed(typed, labels):
    assert [label for label, _ in zones.suggest(typed, len(labels))] == labels


def test_a_stored_etc_zone_is_shown_the_way_people_count():
    assert zones.shown(from_key("Etc/GMT-2")) == "UTC+2"
    assert zones.shown(from_key("Etc/GMT+0")) == "UTC"
    assert zones.shown(ZoneInfo("Asia/Kolkata")) == "Asia/Kolkata"


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Германия", "Europe/Berlin"),
        ("Almanya", "Europe/Berlin"),
        ("ドイツ", "Europe/Berlin"),
        ("Армения", "Asia/Yerevan"),
        ("한국", "Asia/Seoul"),
        ("Salvador", "America/Bahia"),
    ],
)
def test_a_country_may_be_named_in_any_of_the_bots_languages(typed, zone):
    assert find(typed).key == zone
