"""Defines the `ninefold` command.

Each subcommand imports what it needs, so that the others start fast.
"""

import importlib.metadata
from collections.abc import Callable
from typing import Annotated

import typer

from bot.cli.moderation import ban, purge, unban
from bot.cli.running import demo, doctor, run
from bot.cli.shared import ConfigFile
from bot.cli.upkeep import backup, restore, status
from bot.lab.arena import arena
from bot.lab.bench.gate import gate
from bot.lab.bench.leaderboard import leaderboard
from bot.lab.bench.pictures import pictures
from bot.lab.bench.reviews import reviews
from bot.lab.bench.search import search
from bot.lab.bench.sides import sides
from bot.lab.draw import draw
from bot.lab.engine import engine
from bot.lab.puzzles import puzzles
from bot.lab.train import train

_FOR_DEVELOPERS = "For developers"

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
bench = typer.Typer(help="Measure against a baseline in the same run.", no_args_is_help=True)


@cli.callback(invoke_without_command=True)
def default(
    context: typer.Context,
    config_file: ConfigFile = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A Discord bot for Ultimate and Quantum Tic-Tac-Toe. With no command, runs the bot."""
    context.obj = config_file
    if version:
        typer.echo(f"ninefold {importlib.metadata.version('ninefold')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        run(context)


_PANELS: dict[str, list[Callable[..., None]]] = {
    "Hosting": [run, demo, doctor, status, backup, restore, ban, unban, purge],
    "The engine": [draw, engine, puzzles],
    _FOR_DEVELOPERS: [arena, train],
}
for panel, commands in _PANELS.items():
    for command in commands:
        cli.command(rich_help_panel=panel)(command)
for benchmark in (pictures, search, leaderboard, gate, sides, reviews):
    bench.command()(benchmark)
cli.add_typer(bench, name="bench", rich_help_panel=_FOR_DEVELOPERS)
