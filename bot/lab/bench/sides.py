"""Measures what moving first is worth, from games between equal levels."""

from statistics import mean
from typing import Annotated

import typer

from bot import ai
from bot.game.model.ratings import worth_of
from bot.rules import FAMILIES, Side, start, variants_of
from bot.rules.levels import Level

_LEVELS = Level.EASY, Level.MEDIUM, Level.HARD
"""These span the strength of most members."""


def sides(games: Annotated[int, typer.Option(min=1, help="For each level.")] = 200) -> None:
    """Print X's mean score at each level, and the rating points that their mean stands for."""
    ai.warm_up()
    for variant in (each for family in FAMILIES for each in variants_of(family).values()):
        scores = [mean(_xs_score(variant, level, n) for n in range(games)) for level in _LEVELS]
        by_level = "".join(f"{level} {x:.3f}  " for level, x in zip(_LEVELS, scores, strict=True))
        typer.echo(f"{variant:<10}{by_level}{worth_of(mean(scores)):+.0f}")


def _xs_score(variant: str, level: Level, seed: int) -> float:
    position = start(variant)
    while position.outcome is None:
        position = position.play(ai.choose(position, level, seed).move)
    return {Side.X: 1, None: 0.5, Side.O: 0}[position.outcome.winner]
