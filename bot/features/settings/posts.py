"""Makes the welcome, a choice of time zones, the audit, and the list of who is out."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import partial

from bot.chat.buttons import page_of
from bot.chat.options import MOST_CHOICES
from bot.chat.post import Button, Menu, Option, Post
from bot.chat.taps import Family, Tap
from bot.features.daily.taps import PlayDaily
from bot.features.daily.wording import DAILY
from bot.features.league.model.league import AuditLine, Exclusion
from bot.features.lessons import posts as lessons
from bot.features.lobby import posts as lobby
from bot.features.practice.taps import NewGame
from bot.features.settings import taps
from bot.features.settings.wording import languages, server
from bot.features.settings.zones.meaning import Meaning
from bot.features.team import posts as team
from bot.language import locale_of
from bot.language.families import guide_to
from bot.rules import FAMILIES, variants_of
from bot.rules.levels import Level


def welcome() -> Post:
    play = [
        Button(guide_to(family).play_label(), NewGame(variant, Level.EASY))
        for family in FAMILIES
        for variant in [*variants_of(family).values()][:1]
    ]
    play.append(Button(DAILY(), PlayDaily()))
    for_managers = [
        Button(server.SET_ZONE(), taps.AskForZone()),
        Button(server.ANNOUNCE_HERE(), taps.AnnounceHere()),
    ]
    # Discord calls every server's language English, unless it is a Community.
    spoken = [
        Option(name, taps.ChooseLanguage(locale_of(language)))
        for language, name in languages.names().items()
    ]
    first = [lobby.button(), lessons.button(), team.button()]
    rows = first, play, for_managers, Menu(languages.MENU(), spoken)
    return Post(server.WELCOME(), rows=rows)


def choice_of_zones(meanings: Sequence[Meaning], tap: Callable[[str], Tap], now: datetime) -> Post:
    options = [
        Option(each.label, tap(each.zone_key), f"{now.astimezone(each.zone):%H:%M}")
        for each in meanings[:MOST_CHOICES]
    ]
    return Post(server.WHICH_ZONE(), rows=[Menu(server.ZONE_FORM_TITLE(), options)])


def audit(family: Family, day: date, every: Sequence[AuditLine], number: int) -> Post:
    shown, turns = page_of(every, number, partial(taps.TurnChosenAudit, family, str(day)))
    return Post(server.audit(family, day, every, shown), rows=turns)


def exclusions(every: Sequence[Exclusion], number: int) -> Post:
    shown, turns = page_of(every, number, taps.TurnExclusions)
    return Post(server.exclusions(shown), rows=turns)
