from datetime import date

import pytest

from bot.model.periods import Period, Span
from bot.model.refusals import Refusal, Why
from bot.play import dates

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
    assert dates.read_day(typed, TODAY) == date(2027, 1, 31)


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
    assert dates.read(typed, TODAY) == Period(span, first)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *(
            (typed, Why.AMBIGUOUS_DATE)
            for typed in ("01/02/2027", "1.2.27", "1/2", "26-01-27", "010227")
        ),
        *((typed, Why.UNREADABLE_DATE) for typed in ("2027-02-30", "2027-31-01", "5", "2027")),
        *((typed, Why.UNREADABLE_DATE) for typed in ("monday", "soon", "9999-12-31", "9" * 99)),
        *((typed, Why.UNREADABLE_DATE) for typed in ("31/04/26", "5-10 Jan")),
        ("January 2027", Why.NOT_ONE_DAY),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, why):
    with pytest.raises(Refusal) as refusal:
        dates.read_day(typed, TODAY)
    assert refusal.value.why is why
