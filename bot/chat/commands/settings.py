"""/settings and the welcome's buttons, for members with Manage Server."""

import asyncio
from typing import Any

import discord
from discord import app_commands

from bot.chat import options, permissions, taps
from bot.chat.delivery import access
from bot.chat.delivery.access import WordedRefusal
from bot.chat.delivery.calls import call
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.posts import standings
from bot.chat.routing import Routes
from bot.model import limits
from bot.model.player import Player
from bot.model.server import Server
from bot.play import settings, zones
from bot.text import commands
from bot.text import permissions as lacks
from bot.text import settings as text
from bot.text.markup import lines

routes = Routes()
group = app_commands.Group(
    name="settings",
    description=commands.SETTINGS.english,
    guild_only=True,
    allowed_contexts=app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    ),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    default_permissions=discord.Permissions(manage_guild=True),
)
routes.commands.append(group)


class _TextChannelId(app_commands.Transformer[Any]):
    """discord.py's own option looks the channel up among those kept, and the bot keeps none."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(self, _: Interaction, channel: app_commands.AppCommandChannel, /) -> int:
        return channel.id


@routes.command("show", commands.SHOW, group)
async def show(reply: Reply) -> None:
    _require_manager(reply)
    access.require_membership(reply)
    server = await settings.get(reply.services, reply.server_id)
    zone, lacking = zones.shown(server.zone), access.missing_here(reply, permissions.EVERYTHING)
    await reply.private(
        lines(
            text.zone(server, zone, reply.services.now()),
            text.announcements(server, zone),
            await _obstacle_to_announcing(reply, server),
            text.THREADS[server.threads](),
            text.PRIVATE_PRACTICE[server.private_practice](),
            lacks.missing_here(lacking) if lacking else None,
        )
    )


@routes.command("timezone", commands.TIMEZONE, group, zone=commands.TIMEZONE_ZONE)
async def timezone(reply: Reply, zone: options.Typed) -> None:
    await _set_zone(reply, zone)


@timezone.autocomplete("zone")
async def suggest_zones(_: Interaction, typed: str) -> list[options.Choice]:
    if len(typed) > limits.LONGEST_INPUT:
        return []  # No choice can hold it, and part of it may mean something else.
    suggestions = await asyncio.to_thread(zones.suggest, typed, options.MOST_CHOICES)
    return [options.Choice(name=label, value=value) for label, value in suggestions]


@routes.tap(taps.AskForZone)
async def ask_for_zone(reply: Reply, _tap: taps.AskForZone) -> None:
    _require_manager(reply)
    form = discord.ui.Modal(title=text.ZONE_FORM_TITLE(), custom_id=str(taps.SubmitZone()))
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="zone", placeholder=text.ZONE_FORM_EXAMPLE(), max_length=limits.LONGEST_INPUT
    )
    form.add_item(discord.ui.Label(text=text.ZONE_FORM_LABEL(), component=field))
    form.stop()
    await call(reply.interaction.response.send_modal(form))


@routes.tap(taps.SubmitZone)
async def submit_zone(reply: Reply, _tap: taps.SubmitZone) -> None:
    data: Any = reply.interaction.data
    await _set_zone(reply, data["components"][0]["component"]["value"])


@routes.command(
    "announce",
    commands.ANNOUNCE,
    group,
    channel=commands.ANNOUNCE_CHANNEL,
    hour=commands.ANNOUNCE_HOUR,
)
async def announce(
    reply: Reply,
    channel: app_commands.Transform[int, _TextChannelId],
    hour: app_commands.Range[int, 1, 23] | None = None,
) -> None:
    await _announce_in(reply, channel, hour)


@routes.tap(taps.AnnounceHere)
async def announce_here(reply: Reply, _tap: taps.AnnounceHere) -> None:
    if not isinstance(reply.interaction.channel, discord.TextChannel):
        raise WordedRefusal(text.TEXT_CHANNELS_ONLY())
    await _announce_in(reply, reply.channel_id, hour=None)


@routes.command("announce-off", commands.ANNOUNCE_OFF, group)
async def announce_off(reply: Reply) -> None:
    _require_manager(reply)
    server = await settings.stop_announcing(reply.services, reply.server_id)
    await reply.private(text.announcements(server, zones.shown(server.zone)))


@routes.command("threads", commands.THREADS, group, enabled=commands.THREADS_ENABLED)
async def threads(reply: Reply, enabled: bool) -> None:
    _require_manager(reply)
    await settings.set_threads(reply.services, reply.server_id, enabled=enabled)
    await reply.private(text.THREADS_CHANGED[enabled]())


@routes.command(
    "private-practice", commands.PRIVATE_PRACTICE, group, enabled=commands.PRIVATE_PRACTICE_ENABLED
)
async def private_practice(reply: Reply, enabled: bool) -> None:
    _require_manager(reply)
    await settings.set_private_practice(reply.services, reply.server_id, enabled=enabled)
    await reply.private(text.PRIVATE_PRACTICE[enabled]())


@routes.command("audit", commands.AUDIT, group, date=commands.AUDIT_DATE)
async def audit(reply: Reply, date: options.Typed = "today") -> None:
    await turn_audit(reply, taps.TurnAudit(date, 0))


@routes.tap(taps.TurnAudit)
async def turn_audit(reply: Reply, tap: taps.TurnAudit) -> None:
    _require_manager(reply)
    day = await settings.read_day(reply.services, reply.server_id, tap.day)
    attempts = await settings.audit(reply.services, reply.server_id, day)
    await reply.update(standings.audit(day, attempts, tap.number))


@routes.command(
    "disqualify", commands.DISQUALIFY, group, player=commands.WHO, date=commands.DISQUALIFY_DATE
)
async def disqualify(
    reply: Reply, player: discord.User | discord.Member, date: options.Typed | None = None
) -> None:
    _require_manager(reply)
    day = await settings.read_day(reply.services, reply.server_id, date) if date else None
    await settings.disqualify(reply.services, reply.server_id, player.id, day)
    await reply.private(text.disqualified(Player(player.id, player.display_name), day))


@routes.command("reinstate", commands.REINSTATE, group, player=commands.WHO)
async def reinstate(reply: Reply, player: discord.User | discord.Member) -> None:
    _require_manager(reply)
    await settings.reinstate(reply.services, reply.server_id, player.id)
    await reply.private(text.reinstated(Player(player.id, player.display_name)))


def _require_manager(reply: Reply) -> None:
    """A server can open these commands to anyone in its own settings, so check again."""
    access.require_server(reply)
    held = reply.interaction.permissions
    if not (held.manage_guild or held.administrator):
        raise WordedRefusal(text.MANAGERS_ONLY())


async def _set_zone(reply: Reply, typed: str) -> None:
    _require_manager(reply)
    zone = await asyncio.to_thread(zones.find, typed)
    server = await settings.set_zone(reply.services, reply.server_id, zone)
    await reply.private(text.zone(server, zones.shown(zone), reply.services.now()))


async def _announce_in(reply: Reply, channel_id: int, hour: int | None) -> None:
    _require_manager(reply)
    access.require_membership(reply)
    lacking = await access.missing_in(reply, channel_id, permissions.TO_ANNOUNCE)
    if lacking is None:
        raise WordedRefusal(text.CHANNEL_GONE())
    if lacking:
        raise WordedRefusal(lacks.to_announce(lacking, channel_id))
    server = await settings.announce_in(reply.services, reply.server_id, channel_id, hour)
    await reply.private(text.announcements(server, zones.shown(server.zone)))


async def _obstacle_to_announcing(reply: Reply, server: Server) -> str | None:
    if server.announce_channel_id is None:
        return None
    lacking = await access.missing_in(reply, server.announce_channel_id, permissions.TO_ANNOUNCE)
    if lacking is None:
        return text.CHANNEL_GONE()
    return lacks.needed_there(lacking) if lacking else None
