"""Checks each server's permissions, and any commands that are registered to it alone."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from typing import Any, NamedTuple

import discord

from bot.chat import permissions
from bot.chat.delivery.requests import Code
from bot.doctor.diagnosis import Diagnosis, note, ok, problem

SERVERS_ASKED = 100
"""This many get requests of their own, unless the owner asks for all."""
PAUSE_SECONDS = 0.25
"""Each request waits this long, because a running bot shares Discord's 50 a second."""
_SERVERS_A_PAGE = 200
_SLASH_COMMAND = 1

Server = Mapping[str, Any]


class SurveyOptions(NamedTuple):
    all_servers: bool = False
    remove_old_commands: bool = False


class ServerSurvey:
    def __init__(self, client: discord.Client, options: SurveyOptions) -> None:
        assert client.application_id
        assert client.user
        self._client, self._options = client, options
        self._application_id, self._user_id = client.application_id, client.user.id
        self.server_count = 0

    async def diagnoses(self) -> AsyncIterator[Diagnosis]:
        servers = [server async for server in self._servers()]
        self.server_count = len(servers)
        asked = servers if self._options.all_servers else servers[:SERVERS_ASKED]
        # A REST proxy may leave permissions out of the list, and then they cost requests too.
        listed = [server for server in servers[len(asked) :] if "permissions" in server]
        async for diagnosis in self._permissions(asked + listed, len(servers)):
            yield diagnosis
        async for diagnosis in self._commands(asked, len(servers)):
            yield diagnosis
        if len(asked) < len(servers):
            yield note(
                f"Only the oldest {len(asked):,} servers were asked. Add --all-servers to ask "
                f"all {len(servers):,}, at up to {1 / PAUSE_SECONDS:.0f} a second."
            )

    async def _servers(self) -> AsyncIterator[Server]:
        after = None
        while True:
            await _pause()
            page = await self._client.http.get_guilds(
                _SERVERS_A_PAGE, after=after, with_counts=False
            )
            if not page:
                return
            for server in page:
                yield server
            after = page[-1]["id"]

    async def _permissions(self, servers: list[Server], total: int) -> AsyncIterator[Diagnosis]:
        sound = 0
        for server in servers:
            try:
                held = await self._permissions_in(server)
            except (discord.Forbidden, discord.NotFound) as error:
                _raise_if_blocked(error)
                yield note(f"Discord would not give the permissions in server {_named(server)}.")
                continue
            if lacking := permissions.missing(held, permissions.EVERYTHING):
                names = ", ".join(name.english for name in lacking)
                yield problem(f"Server {_named(server)} lacks {names}.")
            else:
                sound += 1
        yield ok(
            f"Servers that grant every permission: {sound:,}. "
            f"Checked: {len(servers):,} of {total:,}."
        )

    async def _permissions_in(self, server: Server) -> discord.Permissions:
        if "permissions" in server:
            return discord.Permissions(int(server["permissions"]))
        await _pause()
        guild = await self._client.fetch_guild(int(server["id"]))
        await _pause()
        return (await guild.fetch_member(self._user_id)).guild_permissions

    async def _commands(self, servers: list[Server], total: int) -> AsyncIterator[Diagnosis]:
        checked = 0
        for server in servers:
            try:
                diagnosis = await self._commands_in(server)
            except (discord.Forbidden, discord.NotFound) as error:
                _raise_if_blocked(error)
                yield note(f"Discord refused access to the commands of server {_named(server)}.")
                continue
            checked += 1
            if diagnosis:
                yield diagnosis
        yield ok(f"Servers checked for old commands: {checked:,} of {total:,}.")

    async def _commands_in(self, server: Server) -> Diagnosis | None:
        """Ninefold registers its commands globally, so any here are another program's."""
        http = self._client.http
        await _pause()
        commands = await http.get_guild_commands(self._application_id, server["id"])
        if not commands:
            return None
        names = ", ".join(map(_command_name, commands))
        if self._options.remove_old_commands:
            await _pause()
            await http.bulk_upsert_guild_commands(self._application_id, server["id"], [])
            return ok(f"Removed the old commands of server {_named(server)}: {names}.")
        return problem(
            f"Server {_named(server)} has old commands, listed beside Ninefold's: {names}. "
            "To delete them, run this command again with --remove-old-commands."
        )


def _raise_if_blocked(error: discord.HTTPException) -> None:
    """Cloudflare's block says nothing about the server, and asking about others prolongs it."""
    if error.code == Code.BLOCKED_BY_CLOUDFLARE:
        raise error


async def _pause() -> None:
    await asyncio.sleep(PAUSE_SECONDS)


def _named(server: Server) -> str:
    # Quoting escapes any control characters, which a terminal would obey.
    return f"{server['name']!r} ({server['id']})"


def _command_name(command: Mapping[str, Any]) -> str:
    is_slash = command.get("type", _SLASH_COMMAND) == _SLASH_COMMAND
    return f"/{command['name']}" if is_slash else repr(command["name"])
