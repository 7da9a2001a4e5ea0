"""Describes the options that several features' commands have."""

from collections.abc import Mapping
from typing import Any

from discord import app_commands

from bot.chat.translator import translatable
from bot.chat.words.failures import ONE_SIZE
from bot.game.model import limits
from bot.game.model.refusals import Refusal
from bot.language import N_, NP_, Phrase
from bot.language.families import family_name
from bot.rules import FAMILIES, Position, Side, start, variants_of

SIZE = N_("Squares along a side, 3 (default) to 8. From 5 up, good players nearly always draw")
WHICH_GAME = N_("Which game (default: ultimate)")
GAMES_BY_NAME = {
    # Translators: other messages tell members to type these two, so keep the English word,
    # in brackets if you put another before it.
    "ultimate": NP_("choice", "ultimate"),
    "quantum": NP_("choice", "quantum"),
}
STATS_PLAYER = N_("Whose (default: yours)")
Choice = app_commands.Choice[str]
Size = app_commands.Range[int, 3, 8]
Typed = app_commands.Range[str, 1, limits.LONGEST_INPUT]
Pasted = app_commands.Range[str, 1, limits.LONGEST_PASTE]
MOST_CHOICES = 25
SIDES = [Choice(name=side.value, value=side.value) for side in Side]


def choices(named: Mapping[Any, Phrase]) -> list[Choice]:
    return [Choice(name=translatable(name), value=str(value)) for value, name in named.items()]


GAMES = choices(GAMES_BY_NAME)


def chosen_position(family: str | None, size: int | None) -> Position:
    """Return the empty board. With no family, it is the first that comes in that size."""
    for each in [family] if family else FAMILIES:
        variants = variants_of(each)
        if size is None:
            return start(next(iter(variants.values())))
        if size in variants:
            return start(variants[size])
    raise Refusal(ONE_SIZE(game=family_name(each)))
