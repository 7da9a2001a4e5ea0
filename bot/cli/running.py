"""Defines the commands that start the bot, or ask Discord about it."""

import importlib.util
import re
from typing import Annotated

import typer

from bot.cli.ids import read_id
from bot.cli.shared import ConfigFile, advice, fail, load

_DEMO_MODULES = ("simcord", "markdown_it", "linkify_it", "regex")


def run(context: typer.Context, config_file: ConfigFile = None) -> None:
    """Run the bot."""
    from bot import app

    with advice():
        try:
            app.run(load(context, config_file))
        except app.UnreachableError as error:
            fail(str(error))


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
        fail('The demo needs an extra. In the clone of Ninefold, run: pip install ".[demo]"')
    from simcord import SetupError

    from bot import demo

    spoken = _language(language)
    try:
        demo.run(port, open_browser=not no_browser, language=spoken)
    except (OSError, SetupError) as error:
        fail(f"The demo could not start: {error}. If the port is taken, try another --port.")


def doctor(
    context: typer.Context,
    config_file: ConfigFile = None,
    channel: Annotated[
        int | None,
        typer.Option(
            metavar="ID",
            parser=read_id,
            help="Also try the bot's real requests in this channel, and clear up afterwards.",
        ),
    ] = None,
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

    with advice():
        survey = SurveyOptions(all_servers, remove_old_commands)
        if not report.run(load(context, config_file), survey, channel):
            raise typer.Exit(1)


def _language(typed: str) -> str:
    """`de`, `de-AT` and `de_DE.UTF-8` are all German."""
    from bot.language import every_language, locale_of

    known = {language[:2]: language for language in every_language()}
    if language := known.get(re.split(r"[-_.]", typed.strip().lower())[0]):
        return language
    choices = ", ".join(map(locale_of, every_language()))
    raise typer.BadParameter(f"Choose one of {choices}.", param_hint="--language")
