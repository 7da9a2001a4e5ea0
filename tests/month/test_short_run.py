from datetime import date

from tests.month import members, season


async def test_five_days_that_close_a_week_and_a_month_as_the_clocks_change():
    figures, mismatches = await season.run(
        6, date(2026, 3, 28), 5, 1, hour=1, levels=members.UNCOMPILED
    )
    assert mismatches == []
    assert figures["results_kept"].keys() >= {"win", "loss", "resigned", "timed-out"}
    assert figures["ended_after_midnight"]
    assert figures["corrections_that_moved_a_title"] == 6
    assert figures["compared"]["podiums"] == 2
