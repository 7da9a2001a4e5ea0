"""Makes a tournament's message, a member's own copy of its standings, and its podium."""

from functools import partial
from math import ceil

from discord import ButtonStyle

from bot.chat.buttons import paging
from bot.chat.post import Button, Post
from bot.features.tournaments import taps, wording
from bot.features.tournaments.model.tournament import TournamentView
from bot.game.model.limits import PAGE_SIZE
from bot.language.markup import lines

_MOST_PINGS = 64
"""Their mentions must fit in a plain message, because those in an embed ping nobody."""


def standings(shown: TournamentView) -> Post:
    more = Button(wording.STANDINGS(), taps.TurnStandings(shown.tournament.id, 0))
    return Post(wording.standings(shown), rows=[[*_join_and_leave(shown), more]])


def own_copy(
    shown: TournamentView, viewer_id: int, number: int, note: str, *, may_join: bool
) -> Post:
    pages = ceil(len(shown.table) / PAGE_SIZE)
    number = max(0, min(number, pages - 1))
    rows = paging(number, pages, partial(taps.TurnStandings, shown.tournament.id))
    if may_join and (buttons := _join_and_leave(shown)):
        rows.append(buttons)
    return Post(lines(note, wording.standings(shown, number, viewer_id)), rows=rows)


def podium(shown: TournamentView) -> Post:
    more = Button(wording.STANDINGS(), taps.ShowFromPodium(shown.tournament.id))
    return Post(wording.podium(shown), rows=[[more]])


def cancellations(shown: TournamentView) -> list[Post]:
    """Return as many posts as it takes to ping the entrants who were waiting or playing."""
    waiting = [each.player for _, each in shown.table if not each.is_paused]
    posts = []
    for start in range(0, len(waiting), _MOST_PINGS):
        told = waiting[start : start + _MOST_PINGS]
        more = Button(wording.STANDINGS(), taps.ShowFromCancellation(shown.tournament.id, start))
        words = wording.cancellation(shown.tournament, told)
        posts.append(Post(words, rows=[[more]], pings=[each.id for each in told]))
    return posts


def _join_and_leave(shown: TournamentView) -> list[Button]:
    tournament = shown.tournament
    buttons = [
        Button(wording.JOIN(), taps.Join(tournament.id), ButtonStyle.success),
        Button(wording.LEAVE(), taps.Leave(tournament.id)),
    ]
    return buttons if tournament.takes_entrants(shown.now) else []
