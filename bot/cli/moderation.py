"""Defines the commands that keep members and servers out. They work while the bot runs."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.ids import read_member_or_server
from bot.cli.shared import ConfigFile, advice, fail, load, progress
from bot.config import Config

if TYPE_CHECKING:
    from bot.game.services import Services

_WHO = partial(typer.Argument, metavar="ID", parser=read_member_or_server, show_default=False)


def ban(
    context: typer.Context,
    banned_id: Annotated[
        int | None, _WHO(help="A member's or a server's. Leave it out to list the bans.")
    ] = None,
    config_file: ConfigFile = None,
) -> None:
    """Keep a member or a server from the whole bot, and end their public games."""
    with advice():
        _beside_the_bot(
            load(context, config_file), partial(_ban, banned_id) if banned_id else _list
        )


def unban(
    context: typer.Context,
    banned_id: Annotated[int, _WHO(help="A member's or a server's.")],
    config_file: ConfigFile = None,
) -> None:
    """Undo `ninefold ban`."""
    with advice():
        _beside_the_bot(load(context, config_file), partial(_unban, banned_id))


def purge(
    context: typer.Context,
    days: Annotated[
        int, typer.Option(min=0, max=36500, help="How long ago they must have removed it.")
    ] = 90,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list them.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask, even at a terminal.")] = False,
    config_file: ConfigFile = None,
) -> None:
    """List the servers that removed the bot long ago, and then erase them."""
    asks = not yes and sys.stdin.isatty()
    with advice():
        _beside_the_bot(load(context, config_file), partial(_purge, days, dry_run, asks))


def _beside_the_bot(config: Config, work: Callable[["Services"], Awaitable[None]]) -> None:
    from bot.game.services import Services
    from bot.storage.database import Database

    async def open_and_work() -> None:
        services = Services(Database(config.database), lambda: datetime.now(UTC))
        try:
            await services.open(beside_the_bot=True)
            await work(services)
        finally:
            await services.close()

    asyncio.run(open_and_work())


async def _ban(banned_id: int, services: "Services") -> None:
    from bot.game import bans

    await bans.ban_everywhere(services, banned_id)
    typer.echo(
        f"Banned {banned_id}. A running bot follows within ten seconds, and ends their public "
        f"games. Undo: ninefold unban {banned_id}"
    )


async def _unban(banned_id: int, services: "Services") -> None:
    from bot.game import bans

    if not await bans.lift_everywhere(services, banned_id):
        fail(f"{banned_id} is not banned. A server's own ban is undone by /settings reinstate.")
    typer.echo(f"Unbanned {banned_id}. A running bot follows within ten seconds.")


async def _list(services: "Services") -> None:
    from bot.game import bans

    banned = await bans.ids_banned_everywhere(services)
    lines = [str(each or "A member who has since used /forget") for each in banned]
    typer.echo("\n".join(lines) or "Nobody is banned.")


async def _purge(days: int, dry_run: bool, asks: bool, services: "Services") -> None:
    from bot import features
    from bot.features.privacy.play import forgetting, purging

    features.load()  # Each has a part in erasing a member.
    gone = await purging.gone_for(services, timedelta(days))
    if not gone:
        typer.echo(f"No server removed the bot over {days} days ago.")
        return
    typer.echo(f"{'Server':21}{'Gone since':12}{'Members':>8}{'Games':>10}")
    for each in gone:
        counts = f"{len(each.member_ids):8,}{len(each.game_ids):10,}"
        typer.echo(f"{each.id:<21}{each.left_at:%Y-%m-%d}  {counts}")
    if dry_run or (asks and not typer.confirm("Erase them? This cannot be undone")):
        typer.echo("Nothing was erased.")
        return
    with progress("Erasing") as on_progress:
        erased = await purging.erase(services, gone, on_progress)
    await forgetting.overwrite_erased(services)
    typer.echo(f"Servers erased: {erased:,}.")
