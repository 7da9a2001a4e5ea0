"""Leaderboards, stats, and the Daily's announcement, shared results and audit."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from math import ceil

from discord import ButtonStyle

from bot.chat import taps
from bot.chat.post import Button, Menu, Option, Post
from bot.chat.posts.buttons import paging
from bot.model.league import Announcement, AuditLine, DailyReport
from bot.model.modes import Daily
from bot.model.player import Player
from bot.model.standings import Leaderboard, Ranking
from bot.model.stats import Stats
from bot.pictures import draw_board, draw_scores
from bot.text import labels, leaderboards, settings
from bot.text import stats as stats_text
from bot.text.modes.daily import DailyWording

_AUDIT_PAGE = 10


def leaderboard(shown: Leaderboard, viewer_id: int) -> Post:
    options = [
        Option(leaderboards.ranking_name(each), taps.TurnLeaderboard(each, 0, viewer_id))
        for each in Ranking
    ]
    turn_to = partial(taps.TurnLeaderboard, shown.ranking, owner_id=viewer_id)
    rows = [
        Menu(leaderboards.ANOTHER(), options),
        *paging(shown.page.number, shown.page.count, turn_to),
    ]
    return Post(leaderboards.leaderboard(shown, viewer_id), rows=rows)


def stats(player: Player, found: Stats) -> Post:
    has_scores = any(score is not None for _, score in found.recent)
    return Post(
        stats_text.message(player, found), draw_scores(found.recent) if has_scores else None
    )


def announcement(news: Announcement) -> Post:
    play = Button(labels.PLAY(), taps.PlayDaily(str(news.day)), ButtonStyle.success)
    return Post(leaderboards.announcement(news), draw_board(news.opening), [[play]])


def shared_result(game: Daily, player: Player, report: DailyReport) -> Post:
    buttons = [
        Button(labels.PLAY_DAILY(), taps.PlayDaily(), ButtonStyle.success),
        Button(labels.REVIEW(), taps.OpenReview(game.id, game.revision)),
    ]
    return Post(DailyWording(game).shared(player, report), rows=[buttons])


def audit(day: date, every: Sequence[AuditLine], number: int) -> Post:
    pages = ceil(len(every) / _AUDIT_PAGE)
    number = max(0, min(number, pages - 1))
    text = settings.audit(day, every, every[number * _AUDIT_PAGE :][:_AUDIT_PAGE])
    return Post(text, rows=paging(number, pages, partial(taps.TurnAudit, str(day))))
