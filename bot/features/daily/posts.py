"""Makes the Daily's announcement, its reminder and a shared result."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import starmap

from discord import ButtonStyle

from bot.chat.offers import Offer, Shelf
from bot.chat.post import Button, Post, Sketch
from bot.chat.taps import Family, OpenReview
from bot.chat.words import labels
from bot.features.daily import taps, wording
from bot.features.daily.model import Announcement, Daily, DailyReport, DueReminder
from bot.features.daily.presenter import DailyPresenter
from bot.game.model.seat import Player
from bot.language.families import guide_to
from bot.language.markup import lines
from bot.pictures import draw_board
from bot.rules.daily import MAIN_DAILY


def announcement(news: Announcement, also: str = "") -> Sketch:
    buttons = [_announced(family, str(news.day)) for family in news.leagues]
    picture = partial(draw_board, next(iter(news.leagues.values())).opening)
    return Sketch(wording.announcement(news, also), picture, [buttons])


def daily_reminder(due: DueReminder) -> Post:
    stop = Button(wording.STOP_REMINDERS(), taps.StopReminders(str(due.day)))
    play = [
        replace(_play_daily(family), tap=taps.PlayRemindedDaily(family, due.wish.server_id))
        for family in map(Family, due.families)
    ]
    return Post(wording.reminder(due), rows=[play, [stop]])


def todays_offer(attempts: Mapping[str, Daily | None]) -> Offer:
    buttons = [
        Button(
            guide_to(family).full_daily_name(),
            taps.PlayChosenDaily(Family(family)),
            ButtonStyle.secondary if attempt and attempt.ending else ButtonStyle.success,
        )
        for family, attempt in attempts.items()
    ]
    return Offer(Shelf.DAILIES, buttons, lines(*starmap(wording.today, attempts.items())))


def shared_result(game: Daily, player: Player, report: DailyReport) -> Post:
    review = Button(labels.REVIEW(), OpenReview(game.id, game.revision))
    return Post(
        DailyPresenter(game).shared(player, report), rows=[[_play_daily(game.family), review]]
    )


def _play_daily(family: str) -> Button:
    tap = taps.PlayChosenDaily(Family(family))
    return Button(guide_to(family).daily_label(), tap, ButtonStyle.success)


def _announced(family: str, day: str) -> Button:
    if family == MAIN_DAILY:
        return Button(wording.PLAY_ULTIMATE_DAILY(), taps.PlayDaily(day), ButtonStyle.success)
    return replace(_play_daily(family), tap=taps.PlayAnnouncedDaily(Family(family), day))
