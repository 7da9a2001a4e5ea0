from datetime import date

import pytest

from bot.features.league import refusals as league_refusals
from bot.features.league.model.periods import Period, Span, TypedDate
from bot.features.league.play import dates
from bot.game.model.refusals import Refusal

TODAY = date(2027, 2, 10)


@pytest.mark.parametrize(
    "typed",
    [
        *("2027-01-31", " 2027/1/31 ", "2027. 1. 31.", "20270131", "2027–01–31", "`2027-01-31`"),
        *(
            "31/01/2027",
            "1/31/2027",
            "31.1.27",
            "31.01.",
            "27-01-31",
            "31/1",
            "２０２７年１月３１日",
        ),
        *("31 Jan 2027", "January 31st, 2027", "Sun 31 JANUARY", "jan 31"),
    ],
)
def test_a_date_in_a_common_spelling_is_understood(typed):
    assert dates.read_day(TypedDate(typed), TODAY) == date(2027, 1, 31)


@pytest.mark.parametrize(
    ("typed", "span", "first"),
    [
        ("2027-01-02", Span.DAY, date(2027, 1, 2)),
        ("2/2/2027", Span.DAY, date(2027, 2, 2)),
        ("1月2日", Span.DAY, date(2027, 1, 2)),
        ("Yesterday", Span.DAY, date(2027, 2, 9)),
        ("25 December", Span.DAY, date(2026, 12, 25)),
        ("2027-01", Span.MONTH, date(2027, 1, 1)),
        ("March", Span.MONTH, date(2026, 3, 1)),
    ],
)
def test_what_is_left_out_is_the_latest_that_fits(typed, span, first):
    assert dates.read(TypedDate(typed), TODAY) == Period(span, first)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *(
            (typed, league_refusals.ambiguous_date)
            for typed in ("01/02/2027", "1.2.27", "1/2", "26-01-27", "010227")
        ),
        *(
            (typed, league_refusals.UNREADABLE_DATE)
            for typed in ("2027-02-30", "2027-31-01", "5", "2027")
        ),
        *(
            (typed, league_refusals.UNREADABLE_DATE)
            for typed in ("monday", "soon", "9999-12-31", "9" * 99)
        ),
        *((typed, league_refusals.UNREADABLE_DATE) for typed in ("31/04/26", "5-10 Jan")),
        ("January 2027", league_refusals.NOT_ONE_DAY),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, why):
    with pytest.raises(Refusal) as refusal:
        dates.read_day(TypedDate(typed), TODAY)
    assert refusal.value.reason is why


MARCH_3 = date(2026, 3, 3)


@pytest.mark.parametrize(
    ("typed", "span", "first"),
    [
        ("7 March", Span.DAY, date(2026, 3, 7)),
        ("31 March", Span.DAY, date(2026, 3, 31)),
        ("1 April", Span.DAY, date(2025, 4, 1)),
        ("this month", Span.MONTH, date(2026, 3, 1)),
        ("Last  Month", Span.MONTH, date(2026, 2, 1)),
        ("this week", Span.WEEK, date(2026, 3, 2)),
        ("last-week", Span.WEEK, date(2026, 2, 23)),
    ],
)
def test_the_rest_of_this_month_is_this_years(typed, span, first):
    assert dates.read(TypedDate(typed), MARCH_3) == Period(span, first)


def test_the_rest_of_this_week_can_be_next_year():
    assert dates.read_day(TypedDate("2 Jan"), date(2026, 12, 30)) == date(2027, 1, 2)


def test_a_day_that_may_be_ahead_is_the_nearest():
    read = [
        dates.read_day(TypedDate(e), MARCH_3, MARCH_3 + dates.HALF_A_YEAR)
        for e in ("5 May", "25 Dec")
    ]
    assert read == [date(2026, 5, 5), date(2025, 12, 25)]


@pytest.mark.parametrize(
    ("since", "until", "first", "last"),
    [
        (None, "31 March", "0001-01-01", "2026-03-31"),
        (None, "30 April", "0001-01-01", "2026-04-30"),
        (None, "December", "0001-01-01", "2025-12-31"),
        ("1 Mar", "31 Mar", "2026-03-01", "2026-03-31"),
        ("January", "December", "2026-01-01", "2026-12-31"),
        ("1 Mar", "30 Sep", "2026-03-01", "2026-09-30"),
        ("1 Dec", "31 Jan", "2025-12-01", "2026-01-31"),
        ("1 Jun", "31 Aug", "2025-06-01", "2025-08-31"),
        ("1 Mar 2025", "31 Mar", "2025-03-01", "2025-03-31"),
        ("1 Mar", "31 Mar 2025", "2025-03-01", "2025-03-31"),
        ("1 Jan", "2027-12-31", "2026-01-01", "2027-12-31"),
        ("last week", "last week", "2026-02-23", "2026-03-01"),
        ("this month", None, "2026-03-01", "9999-12-31"),
    ],
)
def test_the_ends_of_a_range_agree_on_their_years(since, until, first, last):
    read = dates.read_range(since and TypedDate(since), until and TypedDate(until), MARCH_3)
    assert tuple(map(str, read)) == (first, last)


def test_a_range_that_is_the_wrong_way_round_is_not_stretched_to_a_year():
    with pytest.raises(Refusal) as refusal:
        dates.read_range(TypedDate("2 Mar"), TypedDate("1 Mar"), MARCH_3)
    assert refusal.value.reason is league_refusals.DATES_REVERSED
