"""The bot: its commands and taps, and what it does as Discord comes and goes."""

import asyncio
import hashlib
import json
import logging
from contextlib import suppress

import discord
from discord import app_commands

from bot.chat import permissions
from bot.chat.client import Client
from bot.chat.delivery.calls import Undelivered, call
from bot.chat.delivery.courier import Courier
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.handlers import (
    challenges,
    daily,
    forget,
    help,
    in_game,
    learn,
    playing,
    resuming,
    settings,
    standings,
    study,
    welcome,
)
from bot.chat.routing import TapHandler, route_tap
from bot.play import games
from bot.play import settings as server_settings
from bot.play.club import Club
from bot.store import games as stored_games
from bot.store import meta
from bot.store.database import StorageError

log = logging.getLogger(__name__)

_FEATURES = (
    *(playing, in_game, resuming, challenges, daily, standings),
    *(study, learn, help, settings, welcome, forget),
)
_SECONDS_TO_FINISH = 4
_SYNC_RETRY_SECONDS = (10, 60, 600)


class Bot(Client):
    def __init__(self, club: Club, shard_count: int | None = None) -> None:
        super().__init__(club, shard_count)
        self.tree = app_commands.CommandTree(
            self, allowed_installs=app_commands.AppInstallationType(guild=True)
        )
        self.tree.error(_refuse_command)
        self.taps: dict[str, TapHandler] = {}
        for feature in _FEATURES:
            self.taps |= feature.routes.taps
            for command in feature.routes.commands:
                self.tree.add_command(command)
        self.courier = Courier(self)
        self._loops: list[asyncio.Task[None]] = []
        self._shards_down: set[int] = set()

    async def setup_hook(self) -> None:
        assert self.application_id
        log.info("Invite the bot with %s", permissions.invite_link(self.application_id))
        self.club.db.on_due = self.courier.wake_by
        self.courier.pause()
        self._loops.append(asyncio.create_task(self.courier.run()))
        if not await self._sync_commands():
            self._loops.append(asyncio.create_task(self._keep_syncing()))

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))
        with suppress(StorageError):
            present = {guild.id for guild in self.guilds}
            for server_id in await stored_games.servers_with_matches(self.club.db.reader) - present:
                await self._leave(server_id)
        if not self._shards_down:
            self.courier.resume()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self.courier.pause()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        if not self._shards_down and self.is_ready():
            self.courier.resume()

    async def on_shard_ready(self, shard_id: int) -> None:
        await self.on_shard_resumed(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Joined server %d", guild.id)
        await welcome.greet(self, guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._leave(guild.id)

    async def on_interaction(self, interaction: Interaction) -> None:
        kinds = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if interaction.type in kinds:
            await route_tap(interaction, self.taps)

    async def wind_down(self) -> None:
        """Stop the background loops, and give the work in hand a moment to finish."""
        self.courier.pause()
        await self.finish_work(_SECONDS_TO_FINISH)
        for loop in self._loops:
            loop.cancel()
        await asyncio.gather(*self._loops, return_exceptions=True)

    async def _leave(self, server_id: int) -> None:
        log.info("Removed from server %d, so its matches are aborted", server_id)
        await games.abort_matches_in(self.club, server_id)
        await server_settings.stop_announcing(self.club, server_id)

    async def _sync_commands(self) -> bool:
        """Syncing makes every client fetch the commands again, so do it only if they changed."""
        commands = self.tree.get_commands()
        described = [self.application_id, *(command.to_dict(self.tree) for command in commands)]
        digest = hashlib.sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()
        try:
            if digest == await meta.get(self.club.db.reader, meta.Key.COMMANDS):
                registered = await call(self.tree.fetch_commands())
                if {each.name for each in registered} == {each.name for each in commands}:
                    return True
            await call(self.tree.sync())
            async with self.club.db.transaction() as sql:
                await meta.put(sql, meta.Key.COMMANDS, digest)
        except (Undelivered, StorageError) as error:
            log.error("Could not register the commands: %s", error)
            return False
        log.info("Registered %d commands", len(commands))
        return True

    async def _keep_syncing(self) -> None:
        for seconds in _SYNC_RETRY_SECONDS:
            await asyncio.sleep(seconds)
            if await self._sync_commands():
                return


async def _refuse_command(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """For a command that discord.py could not hand over, such as one from another release."""
    log.warning("A command could not be run: %s", type(error).__name__)
    reason = "That command has changed. Reload Discord and try it again."
    if isinstance(error, app_commands.TransformerError):
        reason = "I can't use that choice. If it's a channel, pick a text channel that I can see."
    with suppress(Undelivered):
        await Reply(interaction).private(reason)
