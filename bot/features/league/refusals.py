"""Says why a date, a ruling or an export is refused."""

from collections.abc import Sequence
from datetime import date

from bot.game.model.refusals import any_of
from bot.language import N_, _, counted, day_name

UNREADABLE_DATE = N_("Write the date year first, like `{example}`, or say `today` or `yesterday`.")
NOT_ONE_DAY = N_("That names more than one day, and I need a single one, like `{example}`.")
BOARD_HAS_NO_DATES = N_(
    "That board has no dates. Leave `date` out, or choose a day's, week's or month's board."
)
DATES_REVERSED = N_("`since` is `{since}`, which is after `until`, `{until}`.")
NOT_ON_THE_BOARDS = N_("They aren't on this server's boards.")
NOT_DISQUALIFIED = N_("They aren't disqualified, removed or banned in this server.")


def ambiguous_date(readings: Sequence[date]) -> str:
    return _("That date could be read more than one way. Write it year first: {choices}.").format(
        choices=any_of(readings)
    )


def date_to_come(day: date, today: date) -> str:
    return _("{date} hasn't come yet. Here it is `{today}`.").format(
        date=day_name(day), today=today
    )


def export_too_large(count: int) -> str:
    return counted(
        "{count} result is too much for one file in Discord. "
        "Choose a shorter range with `since` and `until`.",
        "{count} results are too many for one file in Discord. "
        "Choose a shorter range with `since` and `until`.",
        count,
    )
