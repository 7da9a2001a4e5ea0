"""Makes a tournament's own message, and a member's copy of it."""

from collections.abc import Callable
from functools import partial
from math import ceil

from discord import ButtonStyle

from bot.chat.buttons import confirm_or_cancel, paging
from bot.chat.post import Button, Post, Sketch
from bot.chat.taps import Tap
from bot.features.tournaments import taps
from bot.features.tournaments.model.round_robin import Group, Withdrawal
from bot.features.tournaments.model.view import TournamentView
from bot.features.tournaments.wording import labels, news, tables
from bot.features.tournaments.wording.standings import standings
from bot.game.model.limits import PAGE_SIZE
from bot.language.charts import UNDER_WAY, CrossRow
from bot.language.markup import lines
from bot.pictures import Picture, draw_crosstable


def message(shown: TournamentView) -> Sketch:
    tournament_id = shown.tournament.id
    more = [Button(labels.STANDINGS(), taps.TurnStandings(tournament_id, 0))]
    if shown.tournament.is_open and shown.top_games:
        more.append(Button(labels.WATCH(), taps.Watch(tournament_id)))
    return Sketch(standings(shown), _picture(shown, 0), [[*_join_and_leave(shown), *more]])


def own_copy(
    shown: TournamentView, viewer_id: int, number: int | None, note: str, *, may_join: bool
) -> Sketch:
    """With no `number`, it opens on the first page, or on the viewer's own group."""
    pages = len(shown.groups) or ceil(len(shown.table) / PAGE_SIZE)
    number = shown.group_of(viewer_id) if number is None else max(0, min(number, pages - 1))
    rows = paging(number, pages, partial(taps.TurnStandings, shown.tournament.id))
    if may_join and (buttons := _join_and_leave(shown)):
        rows.append(buttons)
    return Sketch(lines(note, standings(shown, number, viewer_id)), _picture(shown, number), rows)


def confirm_withdrawal(league_id: str, cost: Withdrawal) -> Post:
    confirm = taps.ConfirmWithdrawal(league_id, cost)
    return Post(news.COSTS_OF_LEAVING[cost](), rows=[confirm_or_cancel(confirm)])


def ready_button(tap: Tap) -> Button:
    return Button(labels.READY(), tap, ButtonStyle.success)


def _join_and_leave(shown: TournamentView) -> list[Button]:
    tournament, buttons = shown.tournament, []
    if shown.asks_ready:
        buttons.append(ready_button(taps.CheckIn(tournament.id)))
    if tournament.takes_entrants(shown.now):
        style = ButtonStyle.secondary if buttons else ButtonStyle.success
        buttons.append(Button(labels.JOIN(), taps.Join(tournament.id), style))
    if tournament.is_open and shown.now < tournament.ends_at:
        buttons.append(Button(labels.LEAVE(), taps.Leave(tournament.id)))
    return buttons


def _picture(shown: TournamentView, index: int) -> Callable[[], Picture] | None:
    if not shown.groups:
        return None
    group = shown.groups[index]
    numbers = [placing.contender.number for placing in group.table]
    rows = [
        CrossRow(
            None if placing.contender.withdrawal is Withdrawal.ANNULLED else placing.points,
            [_results(group, placing.contender.number, other) for other in numbers],
        )
        for placing in group.table
    ]
    return partial(draw_crosstable, tables.group_caption(index), rows)


def _results(group: Group, own: int, other: int) -> tuple[str, str] | None:
    def result(x: int, o: int) -> str:
        if points := group.points(x, o):
            return str(points[own == o])
        return UNDER_WAY if group.fixtures[x, o].is_under_way else ""

    withdrawals = (group.contenders[number].withdrawal for number in (own, other))
    if own == other or Withdrawal.ANNULLED in withdrawals:
        return None
    return result(own, other), result(other, own)
