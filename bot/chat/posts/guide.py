"""The welcome, /help and /forget's question."""

from discord import ButtonStyle

from bot.chat import permissions, taps
from bot.chat.post import Button, Menu, Option, Post
from bot.chat.posts.buttons import confirm_or_cancel
from bot.model.levels import Level
from bot.rules import FAMILIES, variants_of
from bot.text import guide, labels, languages
from bot.text.families import play_label, rules_label
from bot.text.language import locale_of


def welcome() -> Post:
    play = [
        Button(play_label(family), taps.NewGame(variant, Level.EASY), ButtonStyle.primary)
        for family in FAMILIES
        for variant in [*variants_of(family).values()][:1]
    ]
    play.append(Button(labels.DAILY(), taps.PlayDaily(), ButtonStyle.success))
    for_managers = [
        Button(labels.SET_ZONE(), taps.AskForZone()),
        Button(labels.ANNOUNCE_HERE(), taps.AnnounceHere()),
    ]
    # Discord calls every server's language English, unless it is a Community.
    spoken = [
        Option(name, taps.ChooseLanguage(locale_of(language)))
        for language, name in languages.names().items()
    ]
    return Post(guide.WELCOME(), rows=[play, for_managers, Menu(languages.MENU(), spoken)])


def overview(application_id: int) -> Post:
    rules = [Button(rules_label(family), taps.ShowRules(family)) for family in FAMILIES]
    links = permissions.invite_link(application_id), permissions.account_link(application_id)
    return Post(guide.overview(*links), rows=[rules])


def confirm_erasure() -> Post:
    return Post(guide.CONFIRM_ERASURE(), rows=[confirm_or_cancel(taps.ConfirmErasure())])
