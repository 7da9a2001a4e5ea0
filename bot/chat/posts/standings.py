"""Leaderboards, stats, and the Daily's announcement, reminder, shared results and audit."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import partial
from math import ceil

from discord import ButtonStyle

from bot.chat import taps
from bot.chat.post import Button, Menu, Option, Post
from bot.chat.posts.buttons import paging
from bot.model.league import Announcement, AuditLine, DailyReport
from bot.model.location import NO_SERVER
from bot.model.modes import Daily
from bot.model.player import Player
from bot.model.reminders import DailyReminder
from bot.model.standings import Leaderboard, Ranking
from bot.model.stats import Stats
from bot.pictures import draw_board, draw_scores
from bot.text import labels, leaderboards, reminders, settings
from bot.text import stats as stats_text
from bot.text.modes.daily import DailyWording

_AUDIT_PAGE = 10


def leaderboard(shown: Leaderboard, viewer_id: int) -> Post:
    options = [
        Option(leaderboards.ranking_name(each), taps.TurnLeaderboard(each, 0, viewer_id))
        for each in Ranking
    ]
    turn_to: Callable[[int], taps.Tap] = partial(
        taps.TurnLeaderboard, shown.ranking, owner_id=viewer_id
    )
    if shown.period:  # Its pages stay on that date after midnight.
        first = str(shown.period.first)
        turn_to = partial(taps.TurnPastLeaderboard, shown.ranking, first, owner_id=viewer_id)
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
    text, roles = leaderboards.announcement(news), [news.role_id] if news.role_id else []
    return Post(text, draw_board(news.opening), [[play]], role_pings=roles)


def daily_reminder(reminder: DailyReminder, day: date, closes: datetime) -> Post:
    """A Daily that is begun in a DM is on no server's boards, so only some get a button to play."""
    buttons = [Button(labels.STOP_REMINDERS(), taps.StopReminders(str(day)))]
    if reminder.server_id == NO_SERVER:
        buttons.append(Button(labels.PLAY(), taps.PlayDaily(), ButtonStyle.success))
    return Post(reminders.message(reminder, day, closes), rows=[buttons])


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
