from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.play import days, zones
from bot.play.refusals import Refusal


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/berlin", "Europe/Berlin"),
        (" new york ", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("TOKYO", "Asia/Tokyo"),
        ("utc", "UTC"),
        ("EST", "America/New_York"),
        ("UTC+2", "Etc/GMT-2"),
        ("gmt −05:00", "Etc/GMT+5"),
    ],
)
def test_a_zone_as_people_name_it(typed, zone):
    assert zones.find(typed).key == zone


@pytest.mark.parametrize("typed", ["", "../../zoneinfo/UTC", "UTC+40", "Atlantis", "\0"])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="doesn't name one time zone"):
        zones.find(typed)


def test_a_misspelt_city_gets_a_suggestion():
    with pytest.raises(Refusal, match="Europe/Berlin"):
        zones.find("Berlni")


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("America/New_York", date(2026, 3, 8), 23),
        ("America/New_York", date(2026, 11, 1), 25),
        ("Australia/Lord_Howe", date(2026, 10, 4), 23.5),
        ("America/Havana", date(2026, 3, 8), 23),  # Its clocks skip midnight itself.
    ],
)
def test_a_day_follows_the_clocks(zone, day, hours):
    begins, ends = (days.next_midnight(ZoneInfo(zone), each) for each in (day - days.DAY, day))
    assert ends - begins == timedelta(hours=hours)
    assert days.date_in(ZoneInfo(zone), begins) == day
    assert days.date_in(ZoneInfo(zone), begins - timedelta(seconds=1)) == day - days.DAY


def test_moves_go_public_only_when_the_date_is_over_everywhere():
    day = date(2026, 7, 1)
    latest = max(days.deadline(ZoneInfo(name), day) for name in available_timezones())
    assert latest == days.public_from(day) == datetime(2026, 7, 2, 13, tzinfo=UTC)
    assert days.earliest_current(latest - timedelta(seconds=1)) == day
    assert days.earliest_current(latest) == day + days.DAY
