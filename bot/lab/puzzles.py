"""Defines `ninefold puzzles`."""

import json

import typer

from bot.ai.puzzles import shipped_problems
from bot.rules import FAMILIES


def puzzles() -> None:
    """Print each shipped puzzle as a line of JSON: its record, first move and length in turns."""
    for family in FAMILIES:
        for each in shipped_problems(family).values():
            listed = {"record": each.record, "solution": each.solution, "turns": each.turns}
            typer.echo(json.dumps(listed | {"difficulty": each.difficulty}))
