"""How much of an interaction's time is left, whatever this machine's clock says."""

import asyncio
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from bot.chat.delivery.timing import Timing

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


def at(seconds):
    return NOON + timedelta(seconds=seconds)


@pytest.mark.parametrize("lead", [0, 0.9, 5, -5, 30 * 24 * 3600])
def test_an_interactions_age_is_told_by_discords_clock(lead):
    timing = Timing()
    for sent in (number * 1.3 for number in range(10)):
        date = format_datetime(at(sent + 0.05), usegmt=True)
        timing.note_date(date, at(sent + lead), at(sent + 0.1 + lead))
    timing.note_date("", at(0), at(0))
    left = [timing.seconds_to_acknowledge(at(20), at(20 + age + lead)) for age in (0.2, 2)]
    assert left == pytest.approx([1.3, -0.5], abs=0.16)


async def test_a_slow_upload_is_remembered_until_quick_ones_follow_or_a_minute_passes():
    timing = Timing()
    timing.note_upload(4)
    assert timing.upload_seconds > 1.5
    timing.note_upload(0.2)
    assert 0.2 < timing.upload_seconds < 1.5
    await asyncio.sleep(60)
    assert timing.upload_seconds == 0
