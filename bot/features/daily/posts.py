"""Makes the Daily's announcement, its reminder and a shared result."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.chat.post import Button, Post, Sketch
from bot.chat.taps import Family, OpenReview
from bot.chat.words import labels
from bot.features.daily import taps, wording
from bot.features.daily.model import Announcement, Daily, DailyReport, DueReminder
from bot.features.daily.presenter import DailyPresenter
from bot.game.model.seat import Player
from bot.language.families import guide_to
from bot.pictures import draw_board
from bot.rules.daily import MAIN_DAILY


def announcement(news: Announcement) -> Sketch:
    main = taps.PlayDaily(str(news.day))  # Its date tells this announcement from the others.
    buttons = [Button(wording.PLAY_ULTIMATE_DAILY(), main, ButtonStyle.success)]
    buttons += [_play_daily(family) for family in news.leagues if family != MAIN_DAILY]
    picture = partial(draw_board, news.leagues[MAIN_DAILY].opening)
    return Sketch(wording.announcement(news), picture, [buttons])


def daily_reminder(due: DueReminder) -> Post:
    stop = Button(wording.STOP_REMINDERS(), taps.StopReminders(str(due.day)))
    play = (
        replace(_play_daily(family), tap=taps.PlayRemindedDaily(family, due.wish.server_id))
        for family in map(Family, due.families)
    )
    return Post(wording.reminder(due), rows=[[stop, *play]])


def shared_result(game: Daily, player: Player, report: DailyReport) -> Post:
    review = Button(labels.REVIEW(), OpenReview(game.id, game.revision))
    return Post(
        DailyPresenter(game).shared(player, report), rows=[[_play_daily(game.family), review]]
    )


def _play_daily(family: str) -> Button:
    tap = taps.PlayChosenDaily(Family(family))
    return Button(guide_to(family).daily_label(), tap, ButtonStyle.success)
