"""Runs the checks in order, and prints what each finds."""

import asyncio
import logging
import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import discord

from bot import app
from bot.chat import permissions
from bot.chat.delivery import internals
from bot.config import Config, ConfigError, strays
from bot.doctor import portal
from bot.doctor.finding import Finding, note, ok, problem
from bot.doctor.servers import Options, ServerSurvey
from bot.store import schema

_LEAST_FREE_BYTES = 100 * 2**20
_LOGIN_SECONDS = 30
_LONGEST_RATE_LIMIT_SECONDS = 30


def run(config: Config, options: Options) -> bool:
    """True if all is well."""
    internals.point_at_proxies(config)
    return asyncio.run(_report(config, options))


async def _report(config: Config, options: Options) -> bool:
    is_well = True
    async for finding in _findings(config, options):
        print(finding, flush=True)
        is_well &= not finding.is_problem
    return is_well


async def _findings(config: Config, options: Options) -> AsyncIterator[Finding]:
    for finding in (*_configuration(config), *_database(config.database)):
        yield finding
    try:
        async for finding in _discord(config, options):
            yield finding
    except (ConfigError, app.UnreachableError) as error:
        yield problem(str(error))


def _configuration(config: Config) -> Iterator[Finding]:
    if config.file:
        yield ok(f"The configuration was read from {config.file.resolve()}.")
    else:
        yield ok(f"No configuration file was read: there is no config.toml in {Path.cwd()}.")
        yield from map(note, strays.misnamed_files())


def _database(path: Path) -> Iterator[Finding]:
    newest = len(schema.migrations())
    try:
        version = schema.check(path, newest)
    except schema.DatabaseFileError as error:
        yield problem(str(error))
        return
    yield ok(f"SQLite {sqlite3.sqlite_version} is new enough.")
    if version == 0:
        yield ok(f"The database {path} will be created at the first start.")
    else:
        upgrade = " The next start will back it up and upgrade it." * (version < newest)
        size = f"{path.stat().st_size / 2**20:.1f} MB"
        yield ok(f"The database {path} is sound: schema {version}, {size}.{upgrade}")
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not folder.is_dir():
        yield problem(f"{folder} is a file, so the database cannot be kept inside it.")
    for needed in (folder, path):
        if needed.exists() and not os.access(needed, os.W_OK):
            yield problem(f"This user cannot write to {needed}.")
    free = shutil.disk_usage(folder).free
    judge = ok if free >= _LEAST_FREE_BYTES else problem
    yield judge(f"Its disk has {free / 2**20:,.0f} MB free.")


async def _discord(config: Config, options: Options) -> AsyncIterator[Finding]:
    """Uses only the REST API, so it is safe beside a running bot."""
    token = config.require_token()
    app.start_logging(token, logging.ERROR)
    async with discord.Client(
        intents=discord.Intents(guilds=True), max_ratelimit_timeout=_LONGEST_RATE_LIMIT_SECONDS
    ) as client:
        internals.use_forward_proxy(client)
        if client.http.proxy:
            yield ok(f"Requests go through the proxy at {client.http.proxy}.")
        with app.connection_advice(config):
            await asyncio.wait_for(client.login(token), _LOGIN_SECONDS)
            assert client.application_id
            yield ok(f"Discord accepts the token in {config.token_source}, for {client.user}.")
            yield ok(f"Invite link: {permissions.invite_link(client.application_id)}")
            for finding in portal.check(await client.http.application_info()):
                yield finding
            async for finding in ServerSurvey(client, options).findings():
                yield finding
