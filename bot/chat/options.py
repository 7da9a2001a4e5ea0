"""The options that several commands have."""

from collections.abc import Mapping
from typing import Any

from discord import app_commands

from bot.chat.delivery.reply import Reply
from bot.chat.translator import translatable
from bot.model import limits
from bot.model.days import TypedDate
from bot.model.levels import LADDERS
from bot.rules import Side
from bot.text import commands, languages, names
from bot.text.language import Phrase, locale_of
from bot.text.typed_dates import as_typed

Choice = app_commands.Choice[str]
Size = app_commands.Range[int, 3, 8]
Typed = app_commands.Range[str, 1, limits.LONGEST_INPUT]
Pasted = app_commands.Range[str, 1, limits.LONGEST_PASTE]
MOST_CHOICES = 25


def choices(named: Mapping[Any, Phrase]) -> list[Choice]:
    return [Choice(name=translatable(name), value=str(value)) for value, name in named.items()]


LEVELS = {
    family: choices({level: names.LEVELS[level] for level in ladder})
    for family, ladder in LADDERS.items()
}
SIDES = [Choice(name=side.value, value=side.value) for side in Side]
GAMES = choices(commands.GAMES_BY_NAME)
AUTOMATIC = "auto"
LANGUAGES = choices({AUTOMATIC: commands.AUTOMATIC_LANGUAGE}) + [
    Choice(name=name, value=locale_of(each)) for each, name in languages.names().items()
]


def chosen_locale(choice: str) -> str | None:
    return None if choice == AUTOMATIC else choice


def typed_date(reply: Reply, typed: str) -> TypedDate:
    return as_typed(typed, reply.interaction.locale.value)
