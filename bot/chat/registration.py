"""Tells Discord which commands the bot has."""

import asyncio
import hashlib
import json
import logging
from itertools import chain, repeat
from typing import Any

from discord import app_commands

from bot.chat.delivery.client import Client
from bot.chat.delivery.requests import Undelivered, request
from bot.chat.translator import CommandTranslator
from bot.game import registration
from bot.storage.writer import StorageError

log = logging.getLogger(__name__)

_ENTRY_POINT = 4
"""A command of this type launches an Activity. Discord refuses a list that drops it."""
_SERVER_INSTALL = 0
_OTHER_CHATS = 2
"""This is the context of friends' DMs and groups, which only an account's install reaches."""
_RETRY_SECONDS = (10, 60)
_LAST_RETRY_SECONDS = 600


async def register(client: Client, tree: app_commands.CommandTree[Any]) -> bool:
    """Register the commands, and return False if it is worth another try."""
    ours = await payloads(tree)
    try:
        if not (_may_have_accounts(client) and await _is_taken(client, ours)):
            await _put(client, [*map(_for_servers_alone, ours)])
            # Only now is it known that account installs were the obstacle.
            log.warning("The commands are registered for servers alone: `ninefold doctor` says why")
    except (Undelivered, StorageError) as error:
        log.error("Could not register the commands: %s", error)
        return isinstance(error, Undelivered) and error.refused
    return True


async def payloads(tree: app_commands.CommandTree[Any]) -> list[Any]:
    """Return the commands with their translations, so that a change to either is noticed."""
    translator = CommandTranslator()
    return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]


async def keep_trying(client: Client, tree: app_commands.CommandTree[Any]) -> None:
    for seconds in chain(_RETRY_SECONDS, repeat(_LAST_RETRY_SECONDS)):
        await asyncio.sleep(seconds)
        if await register(client, tree):
            return


def _names(commands: list[Any]) -> set[str]:
    return {command["name"] for command in commands}


def _may_have_accounts(client: Client) -> bool:
    """An application that lists no kind of install leaves it to Discord to refuse."""
    application = client.application
    assert application
    return bool(application.user_integration_config or not application.guild_integration_config)


def _for_servers_alone(command: Any) -> Any:
    contexts = [each for each in command["contexts"] if each != _OTHER_CHATS]
    return command | {"integration_types": [_SERVER_INSTALL], "contexts": contexts}


async def _is_taken(client: Client, commands: list[Any]) -> bool:
    try:
        await _put(client, commands)
    except Undelivered as error:
        if error.refused:
            return False
        raise
    return True


async def _put(client: Client, ours: list[Any]) -> None:
    """Send the commands only if they changed, as that makes every client fetch them again."""
    application_id = client.application_id
    assert application_id
    described = json.dumps([application_id, *ours], sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    registered: list[Any] = await request(client.http.get_global_commands(application_id))
    kept = [command for command in registered if command.get("type") == _ENTRY_POINT]
    is_listed = _names(registered) == _names([*ours, *kept])
    if not (is_listed and digest == await registration.last_digest(client.services)):
        await request(client.http.bulk_upsert_global_commands(application_id, [*ours, *kept]))
        await registration.record(client.services, digest)
        log.info("Registered %d commands", len(ours))
