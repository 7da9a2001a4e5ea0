"""The options that several commands have."""

from collections.abc import Mapping
from typing import Any

from discord import app_commands

from bot.model import limits
from bot.model.levels import LADDERS
from bot.rules import FAMILIES, Side
from bot.text import names
from bot.text.language import Phrase

Choice = app_commands.Choice[str]
Size = app_commands.Range[int, 3, 8]
Typed = app_commands.Range[str, 1, limits.LONGEST_INPUT]
Pasted = app_commands.Range[str, 1, limits.LONGEST_PASTE]
MOST_CHOICES = 25


def choices(named: Mapping[Any, Phrase]) -> list[Choice]:
    return [Choice(name=name.english, value=str(value)) for value, name in named.items()]


LEVELS = {
    family: choices({level: names.LEVELS[level] for level in ladder})
    for family, ladder in LADDERS.items()
}
SIDES = [Choice(name=side.value, value=side.value) for side in Side]
GAMES = [Choice(name=family, value=family) for family in FAMILIES]
