from datetime import date, timedelta

import pytest

from bot.features.league.play import dates
from bot.features.league.wording.typed_dates import as_typed
from bot.game.model.refusals import Refusal
from bot.language import day_name, every_language, speaking

TODAY = date(2026, 12, 31)


def read(typed):
    return as_typed(typed, "en-US")


@pytest.mark.parametrize("spoken", every_language())
def test_a_date_is_read_as_the_bot_writes_it(spoken):
    with speaking(spoken):
        for day in (TODAY - timedelta(days) for days in range(0, 365, 29)):
            for form in ("yMMMMd", "MMMMd", "MMMd"):
                assert dates.read_day(read(day_name(day, form)), TODAY) == day
            assert dates.read(read(day_name(day, "yMMMM")), TODAY).first == day.replace(day=1)
        for typed, day in (("2026-03-02", date(2026, 3, 2)), ("today", TODAY)):
            assert dates.read_day(read(typed), TODAY) == day


@pytest.mark.parametrize(
    ("spoken", "typed", "days_ago"),
    [
        ("de", "Gestern", 1),
        ("fr", "aujourd’hui", 0),
        ("fr", "aujourd'hui", 0),
        ("tr", "BUGÜN", 0),
        ("tr", "dun", 1),
        ("pl", "dziś", 0),
        ("uk", "учора", 1),
        ("ja", "昨日", 1),
        ("ko", "오늘", 0),
    ],
)
def test_today_and_yesterday(spoken, typed, days_ago):
    with speaking(spoken):
        assert dates.read_day(read(typed), TODAY) == TODAY - timedelta(days_ago)


@pytest.mark.parametrize(
    ("spoken", "typed"),
    [("fr", "le 1er mars"), ("it", "1° marzo"), ("pt_BR", "1º de março"), ("zh_CN", "3月1号")],
)
def test_the_first_of_a_month_as_people_write_it(spoken, typed):
    with speaking(spoken):
        assert dates.read_day(read(typed), TODAY) == date(2026, 3, 1)


def test_a_stray_word_is_not_taken_for_no_date():
    assert read("de").text == "de"


@pytest.mark.parametrize("spoken", every_language())
def test_figures_are_read_day_first_where_dates_are_written_so(spoken):
    with speaking(spoken):
        assert dates.read_day(read("12/31/2026"), TODAY) == TODAY
        if spoken in ("en_GB", "ja", "ko", "zh_CN"):
            with pytest.raises(Refusal):
                dates.read_day(read("01.12.2026"), TODAY)
        else:
            assert dates.read_day(read("01.12.2026"), TODAY) == date(2026, 12, 1)


@pytest.mark.parametrize("locale", ["en-GB", "nl"])
def test_a_member_who_reads_english_has_the_order_of_their_locale(locale):
    assert dates.read_day(as_typed("01/12/2026", locale), TODAY) == date(2026, 12, 1)
