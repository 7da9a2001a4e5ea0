"""Runs the checks in order, and prints what each finds."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import discord

from bot import app
from bot.chat import permissions
from bot.chat.delivery import internals
from bot.config import Config, ConfigError, strays
from bot.doctor import database, portal, rehearsal
from bot.doctor.diagnosis import Diagnosis, note, ok, problem
from bot.doctor.servers import ServerSurvey, SurveyOptions

_LOGIN_SECONDS = 30
_LONGEST_RATE_LIMIT_SECONDS = 30


def run(config: Config, options: SurveyOptions, channel_id: int | None) -> bool:
    """Print the report, and return True if all is well."""
    internals.point_at_proxies(config)
    return asyncio.run(_report(config, options, channel_id))


async def _report(config: Config, options: SurveyOptions, channel_id: int | None) -> bool:
    is_well = True
    async for diagnosis in _diagnoses(config, options, channel_id):
        print(diagnosis, flush=True)
        is_well &= not diagnosis.is_problem
    return is_well


async def _diagnoses(
    config: Config, options: SurveyOptions, channel_id: int | None
) -> AsyncIterator[Diagnosis]:
    for diagnosis in (*_configuration(config), *database.check(config.database)):
        yield diagnosis
    try:
        async for diagnosis in _discord(config, options):
            yield diagnosis
        if channel_id:
            async for diagnosis in rehearsal.diagnoses(config, channel_id):
                yield diagnosis
    except (ConfigError, app.UnreachableError) as error:
        yield problem(str(error))


def _configuration(config: Config) -> Iterator[Diagnosis]:
    if config.file:
        yield ok(f"The configuration was read from {config.file.resolve()}.")
    else:
        yield ok(f"No configuration file was read: there is no config.toml in {Path.cwd()}.")
        yield from map(note, strays.misnamed_files())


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
            application, survey = (
                await client.http.application_info(),
                ServerSurvey(client, options),
            )
            for diagnosis in portal.check(application):
                yield diagnosis
            async for diagnosis in survey.diagnoses():
                yield diagnosis
            for diagnosis in portal.check_terms(application, survey.server_count):
                yield diagnosis
