"""Holds /settings, which the files beside this one add to, and the choice of a language."""

import discord

from bot.chat.options import Choice, choices
from bot.chat.routing import Routes
from bot.features.settings.wording import languages
from bot.language import N_, NP_, locale_of

AUTOMATIC_LANGUAGE = NP_("choice", "automatic (as in Discord)")
routes = Routes()
group = routes.server_group(
    "settings", N_("Ninefold's settings for this server"), discord.Permissions(manage_guild=True)
)
AUTOMATIC = "auto"
LANGUAGES = choices({AUTOMATIC: AUTOMATIC_LANGUAGE}) + [
    Choice(name=name, value=locale_of(each)) for each, name in languages.names().items()
]


def chosen_locale(choice: str) -> str | None:
    return None if choice == AUTOMATIC else choice
