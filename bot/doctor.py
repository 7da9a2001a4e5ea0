"""Checks an installation without changing it, and says how to mend what is wrong."""

import asyncio
import logging
import os
import shutil
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import discord

from bot import app
from bot.chat import permissions
from bot.chat.posts.words import bare_name
from bot.config import Config, ConfigError
from bot.store import schema
from bot.store.game import Player

_LEAST_FREE_BYTES = 100 * 2**20
_SERVERS_A_PAGE = 200
_LOGIN_SECONDS = 30


class Finding(NamedTuple):
    is_ok: bool
    text: str


def run(config: Config) -> bool:
    """Prints each finding. True if all is well."""
    app.start_logging(config.require_token() if config.token else None, logging.ERROR)
    app.point_at_proxies(config)
    return asyncio.run(_report(config))


async def _report(config: Config) -> bool:
    findings = [Finding(True, "The configuration loads."), *_database(config.database)]
    findings += [finding async for finding in _discord(config)]
    for finding in findings:
        print(f"{'ok     ' if finding.is_ok else 'PROBLEM'} {finding.text}")
    return all(finding.is_ok for finding in findings)


def _database(path: Path) -> Iterator[Finding]:
    newest = len(schema.migrations())
    try:
        version = schema.check(path, newest)
    except schema.DatabaseFileError as error:
        yield Finding(False, str(error))
        return
    if version == 0:
        yield Finding(True, f"The database {path} will be created at the first start.")
    else:
        upgrade = " The next start will back it up and upgrade it." * (version < newest)
        size = f"{path.stat().st_size / 2**20:.1f} MB"
        yield Finding(True, f"The database {path} is sound: schema {version}, {size}.{upgrade}")
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not folder.is_dir():
        yield Finding(False, f"{folder} is a file, so the database cannot be kept inside it.")
    for needed in (folder, path):
        if needed.exists() and not os.access(needed, os.W_OK):
            yield Finding(False, f"This user cannot write to {needed}.")
    free = shutil.disk_usage(folder).free
    yield Finding(free >= _LEAST_FREE_BYTES, f"Its disk has {free / 2**20:,.0f} MB free.")


async def _discord(config: Config) -> AsyncIterator[Finding]:
    """Uses only the REST API, so it is safe beside a running bot."""
    try:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            with app.connection_advice():
                await asyncio.wait_for(client.login(config.require_token()), _LOGIN_SECONDS)
                assert client.application_id
                yield Finding(True, f"Discord accepts the token, for {client.user}.")
                yield Finding(
                    True, f"Invite link: {permissions.invite_link(client.application_id)}"
                )
                if client.application and client.application.interactions_endpoint_url:
                    yield Finding(
                        False, "Clear Interactions Endpoint URL in the portal: it takes every tap."
                    )
                async for finding in _servers(client):
                    yield finding
    except (ConfigError, app.UnreachableError) as error:
        yield Finding(False, str(error))


async def _servers(client: discord.Client) -> AsyncIterator[Finding]:
    sound, after = 0, None
    while page := await client.http.get_guilds(_SERVERS_A_PAGE, after=after, with_counts=False):
        for server in page:
            held = await _permissions_in(client, server)
            if lacking := permissions.missing(held, permissions.EVERYTHING):
                name = bare_name(Player(int(server["id"]), server["name"]))
                yield Finding(False, f"Server {name} ({server['id']}) lacks {', '.join(lacking)}.")
            else:
                sound += 1
        after = page[-1]["id"]
    yield Finding(True, f"Servers that grant every permission: {sound}.")


async def _permissions_in(client: discord.Client, server: Any) -> discord.Permissions:
    if "permissions" in server:
        return discord.Permissions(int(server["permissions"]))
    # A proxy may leave them out of the list.
    assert client.user
    guild = await client.fetch_guild(int(server["id"]))
    return (await guild.fetch_member(client.user.id)).guild_permissions
