"""Gathers the features' commands and taps, and reacts as Discord comes and goes."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import app_commands

from bot.chat import permissions, registration
from bot.chat.delivery import languages
from bot.chat.delivery.client import Client
from bot.chat.delivery.courier import Courier
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.delivery.requests import Undelivered
from bot.chat.feature import Feature
from bot.chat.routing import TapHandlers, route_tap
from bot.chat.words import failures
from bot.game import bans, servers
from bot.game.model.outages import OnShard
from bot.game.services import Services
from bot.language import speaking
from bot.storage.writer import StorageError

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 4


class Bot(Client):
    def __init__(
        self, services: Services, features: Sequence[Feature], shard_count: int | None
    ) -> None:
        super().__init__(services, shard_count)
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.tree.error(_refuse_command)
        self.taps: TapHandlers = {}
        self._features = features
        for routes in (routes for feature in features for routes in feature.routes):
            self.taps |= routes.taps
            for command in routes.commands:
                self.tree.add_command(command)
        self.courier = Courier(self)
        self._loops: list[asyncio.Task[None]] = []

    async def setup_hook(self) -> None:
        assert self.application_id
        log.info("Invite the bot with %s", permissions.invite_link(self.application_id))
        log.info("Add it to an account with %s", permissions.account_link(self.application_id))
        self.services.when_due(self.courier.wake_by)
        self.watch.on_change = self.courier.wake
        self.watch.logged_in()
        self._loops.append(asyncio.create_task(self.courier.run()))
        if not await registration.register(self, self.tree):
            self._loops.append(asyncio.create_task(registration.keep_trying(self, self.tree)))

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))

    async def on_shard_connect(self, shard_id: int) -> None:
        self.watch.shard_connected(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        self.watch.servers_listed(shard_id)
        self.watch.shard_back(shard_id)
        with suppress(StorageError):
            present = [guild.id for guild in self.guilds if guild.shard_id == shard_id]
            shard = OnShard(shard_id, self.shard_count or 1)
            await servers.note_listed(self.services, shard, present)
            for server_id in await servers.with_matches(self.services):
                if self.watch.shard_of(server_id) == shard_id and not self.get_guild(server_id):
                    await self._leave(server_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.watch.shard_back(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.watch.shard_lost(shard_id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.watch.server_lost(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.watch.server_back(guild.id)
        if not self.services.outages.is_out(guild.id):  # A new session lists them all at once.
            await self._note_present(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Joined server %d", guild.id)
        self.watch.server_back(guild.id)
        await self._note_present(guild.id)
        assert self.user
        if bans.reason_against(self.services, self.user.id, guild.id):
            return
        for greet in filter(None, (feature.greet for feature in self._features)):
            await greet(self, guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._leave(guild.id)
        self.watch.server_back(guild.id)

    async def on_interaction(self, interaction: Interaction) -> None:
        kinds = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if interaction.type in kinds:
            await route_tap(interaction, self.taps)

    async def wind_down(self) -> None:
        """Stop the background loops and the clocks, and give the work in hand a moment."""
        self.watch.disconnected()
        await self.finish_work(_SECONDS_TO_FINISH)
        for loop in self._loops:
            loop.cancel()
        await asyncio.gather(*self._loops, return_exceptions=True)
        await self.courier.sweep_once_more()

    async def _note_present(self, server_id: int) -> None:
        with suppress(StorageError):  # The next start will list it.
            await servers.note_present(self.services, server_id)

    async def _leave(self, server_id: int) -> None:
        log.info("Removed from server %d, so its matches are aborted", server_id)
        await servers.leave(self.services, server_id)


async def _refuse_command(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answer a command that discord.py could not hand over, such as another release's."""
    log.warning("A command could not be run: %s", type(error).__name__)
    with suppress(Undelivered), speaking(await languages.of_asker(interaction)):
        await Reply(interaction).private(failures.COMMAND_CHANGED())
