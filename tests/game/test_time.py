from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.features.settings.zones import offsets
from bot.game.model import days
from bot.game.store.zones import at_offset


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
    every_zone = [*map(ZoneInfo, available_timezones()), *map(at_offset, offsets.ACCEPTED)]
    latest = max(days.deadline(zone, day) for zone in every_zone)
    assert latest == days.public_from(day) == datetime(2026, 7, 2, 13, tzinfo=UTC)
    assert days.earliest_current(latest - timedelta(seconds=1)) == day
    assert days.earliest_current(latest) == day + days.DAY
