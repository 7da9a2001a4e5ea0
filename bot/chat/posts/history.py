"""A page of a member's finished games."""

from functools import partial

from bot.chat import taps
from bot.chat.post import Button, Post, in_rows
from bot.chat.posts.buttons import paging
from bot.model.history import HistoryPage
from bot.text import history, labels

_BUTTONS_IN_A_ROW = 3
"""More would wrap on a phone."""


def page(shown: HistoryPage, viewer_id: int) -> Post:
    reviews = [
        Button(labels.REVIEW_NUMBER(number=number), taps.OpenReview(game.id, game.revision))
        for number, game in shown.numbered
    ]
    turns = paging(shown.number, shown.count, partial(taps.TurnHistory, shown.player.id))
    rows = [*in_rows(reviews, _BUTTONS_IN_A_ROW), *turns]
    return Post(history.page(shown, viewer_id), rows=rows)
