"""Leaderboards, stats, and the Daily's announcement, reminder, shared results and audit."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from discord import ButtonStyle

from bot.chat import taps
from bot.chat.post import Button, Menu, Option, Post
from bot.chat.posts.buttons import page_of, paging
from bot.model.daily_rules import MAIN_DAILY
from bot.model.league import Announcement, AuditLine, DailyReport, Exclusion
from bot.model.modes import Daily
from bot.model.reminders import DueReminder
from bot.model.seat import Player
from bot.model.standings import Leaderboard, Ranking
from bot.model.stats import Stats
from bot.pictures import draw_board, draw_scores
from bot.rules import FAMILIES
from bot.text import announcement as announcement_text
from bot.text import labels, leaderboards, reminders, settings
from bot.text import stats as stats_text
from bot.text.families import guide_to
from bot.text.modes.daily import DailyWording


def leaderboard(shown: Leaderboard, viewer_id: int) -> Post:
    family, ranking = taps.Family(shown.family), shown.ranking
    # Its pages stay on their date after midnight.
    day = str(shown.period.first) if shown.period else ""
    options = [
        Option(
            leaderboards.ranking_name(each, family), taps.TurnTable(family, each, "", 0, viewer_id)
        )
        for each in Ranking
    ]
    for other in (taps.Family(each) for each in FAMILIES if each != family):
        same_table = (Ranking.TODAY, "") if ranking.is_rating else (ranking, day)
        options += [
            Option(guide_to(other).daily_name(), taps.TurnTable(other, *same_table, 0, viewer_id)),
            Option(
                leaderboards.ranking_name(Ranking.PUZZLES, other),
                taps.TurnTable(other, Ranking.PUZZLES, "", 0, viewer_id),
            ),
        ]
    turn_to = partial(taps.TurnTable, family, ranking, day, owner_id=viewer_id)
    rows = [
        Menu(leaderboards.ANOTHER(), options),
        *paging(shown.page.number, shown.page.count, turn_to),
    ]
    return Post(leaderboards.leaderboard(shown, viewer_id), rows=rows)


def stats(player: Player, found: Stats) -> Post:
    """Show a player's figures, with a chart of the Daily that they have lately played most."""
    counts = {
        family: sum(score is not None for _, score in daily.recent)
        for family, daily in found.dailies.items()
    }
    chart = None
    if any(counts.values()):
        family = max(counts, key=counts.__getitem__)
        chart = draw_scores(family, found.dailies[family].recent)
    return Post(stats_text.message(player, found), chart)


def announcement(news: Announcement) -> Post:
    main = taps.PlayDaily(str(news.day))  # Its date tells this announcement from the others.
    buttons = [Button(labels.PLAY_ULTIMATE_DAILY(), main, ButtonStyle.success)]
    buttons += [_play_daily(family) for family in news.leagues if family != MAIN_DAILY]
    picture = draw_board(news.leagues[MAIN_DAILY].opening)
    roles = [news.role_id] if news.role_id else []
    return Post(announcement_text.message(news), picture, [buttons], role_pings=roles)


def daily_reminder(due: DueReminder) -> Post:
    stop = Button(labels.STOP_REMINDERS(), taps.StopReminders(str(due.day)))
    play = (
        replace(_play_daily(family), tap=taps.PlayRemindedDaily(family, due.wish.server_id))
        for family in map(taps.Family, due.families)
    )
    return Post(reminders.message(due), rows=[[stop, *play]])


def shared_result(game: Daily, player: Player, report: DailyReport) -> Post:
    review = Button(labels.REVIEW(), taps.OpenReview(game.id, game.revision))
    return Post(
        DailyWording(game).shared(player, report), rows=[[_play_daily(game.family), review]]
    )


def audit(family: taps.Family, day: date, every: Sequence[AuditLine], number: int) -> Post:
    shown, turns = page_of(every, number, partial(taps.TurnChosenAudit, family, str(day)))
    return Post(settings.audit(family, day, every, shown), rows=turns)


def exclusions(every: Sequence[Exclusion], number: int) -> Post:
    shown, turns = page_of(every, number, taps.TurnExclusions)
    return Post(settings.exclusions(shown), rows=turns)


def _play_daily(family: str) -> Button:
    tap = taps.PlayChosenDaily(taps.Family(family))
    return Button(guide_to(family).daily_label(), tap, ButtonStyle.success)
