"""Holds what the host's commands share: the configuration, and how they fail and show progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from bot import config
from bot.config.paths import file_path
from bot.storage.files import DatabaseFileError
from bot.storage.writer import StorageError

NEEDS_MENDING = 78
"""The bot exits with this (EX_CONFIG) when starting again cannot help."""

ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="The configuration file. Default: config.toml"),
]


def load(context: typer.Context, config_file: Path | None) -> config.Config:
    named = config_file or context.obj
    return config.load(named and typed_path("--config", named))


def typed_path(name: str, path: Path) -> Path:
    try:
        return file_path(str(path))
    except ValueError as error:
        raise config.ConfigError(f"Bad value for {name}: {error}.") from None


@contextmanager
def advice() -> Iterator[None]:
    try:
        yield
    except (config.ConfigError, DatabaseFileError) as error:
        fail(str(error), NEEDS_MENDING)
    except StorageError as error:
        fail(f"The database is busy, or its disk is full ({error}). Try again.")


def fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


@contextmanager
def progress(description: str) -> Iterator[Callable[[float], None]]:
    """Yield what is to be told of the share that is done. Only a terminal gets the bar."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, disable=not console.is_terminal, transient=True) as bar:
        task = bar.add_task(description, total=1)
        # A copy is checked after it is made, and the bar must not look finished meanwhile.
        yield lambda share: bar.update(task, completed=0.99 * share)
