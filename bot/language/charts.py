"""Holds the words in the charts, and their alt text."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby, starmap
from typing import NamedTuple

from bot.language import N_, _, clauses, day_name, listed, ngettext, pgettext
from bot.language.families import guide_to
from bot.language.markup import sentences
from bot.language.pictures import LONGEST_ALT, Caption, shortened
from bot.rules import Side

DayScore = tuple[date, int | None]
"""The score is None for a day not played."""

DatedRating = tuple[date, int]
UNDER_WAY = "…"


class CrossRow(NamedTuple):
    """This is one player's line in a league's table."""

    points: int | None
    results: Sequence[tuple[str, str] | None]
    """Against each player, these are their points as X and as O, UNDER_WAY, or empty.
    There are none against themselves, or where no game counts."""


_CLEAR_LEAD = 0.2
_MOST_STRETCHES_TOLD = 16

# Translators: this and the next seven are the stretches that a chart's alt text lists.
_WINNING = N_("{side} winning from the start"), N_("{side} winning from move {number}")
_DRAWN = N_("a draw from the start"), N_("a draw from move {number}")
_AHEAD = N_("{side} ahead from the start"), N_("{side} ahead from move {number}")
_LEVEL = N_("about level from the start"), N_("about level from move {number}")


def advantage_caption(exact: bool) -> Caption:
    title = pgettext("picture", "Who stood better")
    if exact:
        return Caption(title, pgettext("picture", "with perfect play"))
    return Caption(title, pgettext("picture", "an estimate"))


def move_axis() -> str:
    # Translators: labels the axis that has the numbers of the moves. Five letters at most.
    return pgettext("picture", "move")


def advantage_alt_text(
    values: Sequence[float], numbers: Sequence[int], moments: Sequence[int], exact: bool
) -> str:
    runs = groupby(zip(values, numbers, strict=True), key=lambda point: _leader(point[0]))
    stretches = [_stretch(leader, next(run)[1], exact) for leader, run in runs]
    if len(stretches) > _MOST_STRETCHES_TOLD:
        # Translators: stands for the stretches that a long list leaves out.
        stretches[1 : 2 - _MOST_STRETCHES_TOLD] = [_("many changes")]
    if exact:
        chart = _("A chart of who stood better, with perfect play: {stretches}.")
    else:
        chart = _("A chart of who stood better, as an estimate: {stretches}.")
    then = pgettext("between a chart's stretches", ", then ")
    text = chart.format(stretches=then.join(stretches))
    if decided := list(dict.fromkeys(numbers[moment] for moment in moments)):
        when = ngettext("Decided at move {numbers}.", "Decided at moves {numbers}.", len(decided))
        text = sentences(text, when.format(numbers=listed(decided)))
    return shortened(text, LONGEST_ALT)


def scores_caption(family: str, first: date, last: date) -> Caption:
    daily = guide_to(family).daily_name()
    span = pgettext("dates", "{first} to {last}").format(first=_day(first), last=_day(last))
    return Caption(pgettext("picture", "{daily} scores").format(daily=daily), span)


def scores_alt_text(family: str, days: Sequence[DayScore]) -> str:
    played, missed = _("{day}: {score}"), _("{day}: not played")
    scores = clauses(
        (missed if score is None else played).format(day=_day(day), score=score)
        for day, score in days
    )
    chart = _("A chart of {daily} scores. {scores}.")
    return shortened(chart.format(daily=guide_to(family).daily_name(), scores=scores), LONGEST_ALT)


def axis_date(day: date) -> str:
    return day_name(day, "yMMMd")


def rating_alt_text(title: str, ratings: Sequence[DatedRating]) -> str:
    (first_day, first), (last_day, last) = ratings[0], ratings[-1]
    values = [rating for _day, rating in ratings]
    return _(
        "A chart of a rating: {game}. It goes from {first} on {date} to {last} on {day}. Its "
        "lowest is {lower}, and its highest {higher}."
    ).format(
        game=title,
        first=first,
        date=axis_date(first_day),
        last=last,
        day=axis_date(last_day),
        lower=min(values),
        higher=max(values),
    )


def crosstable_caption(title: str) -> Caption:
    return Caption(title, pgettext("picture", "points as X and as O"))


def crosstable_alt_text(rows: Sequence[CrossRow]) -> str:
    def line(number: int, row: CrossRow) -> str:
        cells = ("/".join(each or "-" for each in cell) if cell else "×" for cell in row.results)
        return f"{number}: {' '.join(cells)}"

    table = _(
        "A table of who played whom. Each player's points against each player in turn, as X and "
        "as O: {scores}."
    )
    return table.format(scores=clauses(starmap(line, enumerate(rows, 1))))


def _leader(value: float) -> Side | None:
    if abs(value) < _CLEAR_LEAD:
        return None
    return Side.X if value > 0 else Side.O


def _stretch(leader: Side | None, number: int, exact: bool) -> str:
    led, level = (_WINNING, _DRAWN) if exact else (_AHEAD, _LEVEL)
    from_the_start, from_a_move = led if leader else level
    return from_a_move(side=leader, number=number) if number else from_the_start(side=leader)


def _day(day: date) -> str:
    return day_name(day, "MMMd")
