"""Lists a server's tournaments, and offers a choice among them."""

from collections.abc import Callable, Sequence

from bot.chat.buttons import page_of
from bot.chat.options import MOST_CHOICES
from bot.chat.post import Menu, Option, Post, Row
from bot.chat.taps import Tap
from bot.features.tournaments import taps
from bot.features.tournaments.model.tournament import Tournament
from bot.features.tournaments.wording import calendar, labels
from bot.game.model.limits import PAGE_SIZE


def page(tournaments: Sequence[Tournament], number: int, *, for_manager: bool) -> Post:
    if not tournaments:
        return Post(calendar.NONE())
    shown, turns = page_of(tournaments, number, taps.TurnCalendar)
    rows: list[Row] = [_menu(calendar.SHOW_A_TABLE(), shown, taps.OpenTable)]
    if for_manager and (paused := [each for each in shown if each.is_paused]):
        rows.append(_menu(calendar.RESUME_ONE(), paused, taps.ResumeSeries))
    return Post(calendar.page(shown), rows=[*rows, *turns])


def which_to_cancel(tournaments: Sequence[Tournament]) -> Post:
    shown = tournaments[:MOST_CHOICES]
    menu = _menu(calendar.WHICH_TO_CANCEL(), shown, taps.CancelChosen)
    return Post(calendar.page(shown[:PAGE_SIZE]), rows=[menu])


def _menu(placeholder: str, tournaments: Sequence[Tournament], tap: Callable[[str], Tap]) -> Menu:
    return Menu(
        placeholder, [Option(labels.as_a_choice(each), tap(each.id)) for each in tournaments]
    )
