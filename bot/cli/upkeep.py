"""Defines the commands that look after a bot's database. Most work while the bot runs."""

import asyncio
import json
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.shared import ConfigFile, advice, load, progress, typed_path
from bot.storage import backups, foreign_log, restoring


def status(
    context: typer.Context,
    config_file: ConfigFile = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out how much it is used.")] = False,
) -> None:
    """Say whether the bot is running, connected and keeping up. Exits with 1 if it is not."""
    from bot.hosting.status import gather

    with advice():
        found = asyncio.run(gather(load(context, config_file).database, with_usage=not brief))
    typer.echo(json.dumps(found.for_programs()) if as_json else found.for_people())
    raise typer.Exit(1 if found.troubles else 0)


def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="Replaced if it is an earlier backup.")],
    config_file: ConfigFile = None,
) -> None:
    """Write a consistent copy of the database, even while the bot runs."""
    with advice(), progress("Copying") as on_progress:
        database, file = load(context, config_file).database, typed_path("FILE", file)
        foreign_log.refuse_unless_running(database)
        backups.back_up(database, file, on_progress)
    typer.echo(f"Copied {database} to {file}.")


def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="The backup, which is left as it is.")],
    config_file: ConfigFile = None,
) -> None:
    """Put a backup in the database's place, and keep what it replaces. Stop the bot first."""
    with advice(), progress("Restoring") as on_progress:
        database, file = load(context, config_file).database, typed_path("FILE", file)
        kept = restoring.restore(database, file, on_progress)
    typer.echo(f"Restored {database} from {file}. You can start the bot.")
    if kept:
        typer.echo(
            f"What it replaced is now {kept}. /forget cannot reach that, "
            f"so delete {kept.name}* once all is well."
        )
