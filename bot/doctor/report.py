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
from bot.doctor.diagnosis import Diagnosis, note, ok, problem
from bot.doctor.servers import ServerSurvey, SurveyOptions
from bot.storage import schema

_LEAST_FREE_BYTES = 100 * 2**20
_LOGIN_SECONDS = 30
_LONGEST_RATE_LIMIT_SECONDS = 30


def run(config: Config, options: SurveyOptions) -> bool:
    """Print the report, and return True if all is well."""
    internals.point_at_proxies(config)
    return asyncio.run(_report(config, options))


async def _report(config: Config, options: SurveyOptions) -> bool:
    is_well = True
    async for diagnosis in _diagnoses(config, options):
        print(diagnosis, flush=True)
        is_well &= not diagnosis.is_problem
    return is_well


async def _diagnoses(config: Config, options: SurveyOptions) -> AsyncIterator[Diagnosis]:
    for diagnosis in (*_configuration(config), *_database(config.database)):
        yield diagnosis
    try:
        async for diagnosis in _discord(config, options):
            yield diagnosis
    except (ConfigError, app.UnreachableError) as error:
        yield problem(str(error))


def _configuration(config: Config) -> Iterator[Diagnosis]:
    if config.file:
        yield ok(f"The configuration was read from {config.file.resolve()}.")
    else:
        yield ok(f"No configuration file was read: there is no config.toml in {Path.cwd()}.")
        yield from map(note, strays.misnamed_files())


def _database(path: Path) -> Iterator[Diagnosis]:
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


async def _discord(config: Config, options: SurveyOptions) -> AsyncIterator[Diagnosis]:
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
            yield ok(f"Account link: {permissions.account_link(client.application_id)}")
            for diagnosis in portal.check(await client.http.application_info()):
                yield diagnosis
            async for diagnosis in ServerSurvey(client, options).diagnoses():
                yield diagnosis
