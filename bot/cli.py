"""Defines the `ninefold` command.

Each subcommand imports what it needs, so that the others start fast.
"""

import importlib.metadata
import importlib.util
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from bot import config
from bot.config.paths import file_path
from bot.lab.arena import arena
from bot.lab.bench.gate import gate
from bot.lab.bench.leaderboard import leaderboard
from bot.lab.bench.pictures import pictures
from bot.lab.bench.search import search
from bot.lab.draw import draw
from bot.lab.engine import engine
from bot.lab.puzzles import puzzles
from bot.lab.train import train
from bot.storage import schema

NEEDS_MENDING = 78
"""The bot exits with this (EX_CONFIG) when starting again cannot help."""
_DEMO_MODULES = ("simcord", "markdown_it", "linkify_it", "regex")

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
bench = typer.Typer(help="Measure against a baseline in the same run.", no_args_is_help=True)

ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="The configuration file. Default: config.toml"),
]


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


@cli.command()
def run(context: typer.Context, config_file: ConfigFile = None) -> None:
    """Run the bot."""
    from bot import app

    with _advice():
        try:
            app.run(_load(context, config_file))
        except app.UnreachableError as error:
            _fail(str(error))


@cli.command()
def demo(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: any free one")
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    language: Annotated[str, typer.Option(help="Such as de, ja or pt-BR.")] = "en",
) -> None:
    """Run the same bot against a simulated Discord, in the browser. Needs no token."""
    if not all(map(importlib.util.find_spec, _DEMO_MODULES)):
        _fail('The demo needs an extra. In the clone of Ninefold, run: pip install ".[demo]"')
    from simcord import SetupError

    from bot import demo

    spoken = _language(language)
    try:
        demo.run(port, open_browser=not no_browser, language=spoken)
    except (OSError, SetupError) as error:
        _fail(f"The demo could not start: {error}. If the port is taken, try another --port.")


@cli.command()
def doctor(
    context: typer.Context,
    config_file: ConfigFile = None,
    all_servers: Annotated[
        bool, typer.Option("--all-servers", help="Ask about every server, however long it takes.")
    ] = False,
    remove_old_commands: Annotated[
        bool,
        typer.Option("--remove-old-commands", help="Delete the application's per-server commands."),
    ] = False,
) -> None:
    """Check the configuration, the database, the token, the portal's settings and each server."""
    from bot.doctor import report
    from bot.doctor.servers import SurveyOptions

    with _advice():
        if not report.run(
            _load(context, config_file), SurveyOptions(all_servers, remove_old_commands)
        ):
            raise typer.Exit(1)


@cli.command()
def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="Replaced if it is an earlier backup.")],
    config_file: ConfigFile = None,
) -> None:
    """Write a consistent copy of the database, even while the bot runs."""
    with _advice():
        database = _load(context, config_file).database
        file = _typed_path("FILE", file)
        schema.back_up(database, file)
    typer.echo(f"Copied {database} to {file}.")


for tool in (draw, engine, puzzles, arena, train):
    cli.command()(tool)
for benchmark in (pictures, search, leaderboard, gate):
    bench.command()(benchmark)
cli.add_typer(bench, name="bench")


def _load(context: typer.Context, config_file: Path | None) -> config.Config:
    named = config_file or context.obj
    return config.load(named and _typed_path("--config", named))


def _language(typed: str) -> str:
    """`de`, `de-AT` and `de_DE.UTF-8` are all German."""
    from bot.language import every_language, locale_of

    known = {language[:2]: language for language in every_language()}
    if language := known.get(re.split(r"[-_.]", typed.strip().lower())[0]):
        return language
    choices = ", ".join(map(locale_of, every_language()))
    raise typer.BadParameter(f"Choose one of {choices}.", param_hint="--language")


def _typed_path(name: str, path: Path) -> Path:
    try:
        return file_path(str(path))
    except ValueError as error:
        raise config.ConfigError(f"Bad value for {name}: {error}.") from None


@contextmanager
def _advice() -> Iterator[None]:
    try:
        yield
    except (config.ConfigError, schema.DatabaseFileError) as error:
        _fail(str(error), NEEDS_MENDING)


def _fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)
