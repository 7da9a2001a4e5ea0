"""How the bot behaves in a server, by /settings and by the welcome's buttons."""

import asyncio
from typing import Any

import discord
from discord import app_commands

from bot.chat import options, permissions, taps
from bot.chat.commands.settings.group import group, routes
from bot.chat.delivery import access, roles
from bot.chat.delivery.access import WordedRefusal
from bot.chat.delivery.calls import call
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.posts.guide import welcome
from bot.model import limits
from bot.model.languages import Speaker, Whose
from bot.model.server import Server
from bot.play import languages, refereeing, settings, zones
from bot.text import commands, failures
from bot.text import permissions as lacks
from bot.text import roles as role_text
from bot.text import settings as text
from bot.text.language import for_locale, locale_of, speaking
from bot.text.languages import of_server
from bot.text.markup import lines

_OUT_LISTED = 5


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
    access.require_manager(reply)
    access.require_membership(reply)
    server = await settings.get(reply.services, reply.server_id)
    zone, lacking = zones.shown(server.zone), access.missing_here(reply, permissions.EVERYTHING)
    await reply.private(
        lines(
            await _language(reply),
            text.zone(server, zone, reply.services.now()),
            _announcements(reply, server),
            await _obstacle_to_announcing(reply, server),
            text.champion_role(server, reply.services.now()),
            await roles.obstacle_now(reply.client, server),
            text.exclusions(await refereeing.who_is_out(reply.services, server.id), _OUT_LISTED),
            text.THREADS[server.threads](),
            text.PRIVATE_PRACTICE[server.private_practice](),
            lacks.missing_here(lacking) if lacking else None,
        )
    )


@routes.command("language", commands.LANGUAGE, group, language=commands.LANGUAGE_LANGUAGE)
@app_commands.choices(language=options.LANGUAGES)
async def language(reply: Reply, language: str) -> None:
    await _set_language(reply, options.chosen_locale(language))
    await reply.private(await _language(reply))


@routes.tap(taps.ChooseLanguage)
async def choose_language(reply: Reply, tap: taps.ChooseLanguage) -> None:
    """Take a choice from the welcome's menu, and reword the welcome to match."""
    await _set_language(reply, locale_of(for_locale(tap.locale)))
    with speaking(await reply.public_language()):
        post = welcome()
    assert reply.tapped_id
    await reply.edit(reply.channel_id, reply.tapped_id, post)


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
    access.require_manager(reply)
    if reply.interaction.response.is_done():  # It came late, and a form cannot follow a deferral.
        raise WordedRefusal(failures.UNDELIVERED())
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
    role=commands.ANNOUNCE_ROLE,
    ping=commands.ANNOUNCE_PING,
)
async def announce(
    reply: Reply,
    channel: app_commands.Transform[int, _TextChannelId] | None = None,
    hour: app_commands.Range[int, 1, 23] | None = None,
    role: discord.Role | None = None,
    ping: bool = True,
) -> None:
    stored = await settings.get(reply.services, reply.server_id)
    channel_id = channel or stored.announce_channel_id or _this_text_channel(reply)
    await _announce_in(reply, channel_id, hour, role if ping else None, pings=ping)


@routes.tap(taps.AnnounceHere)
async def announce_here(reply: Reply, _tap: taps.AnnounceHere) -> None:
    await _announce_in(reply, _this_text_channel(reply), hour=None, role=None)


@routes.command("announce-off", commands.ANNOUNCE_OFF, group)
async def announce_off(reply: Reply) -> None:
    access.require_manager(reply)
    server = await settings.stop_announcing(reply.services, reply.server_id)
    await reply.private(_announcements(reply, server))


@routes.command("threads", commands.THREADS, group, enabled=commands.THREADS_ENABLED)
async def threads(reply: Reply, enabled: bool) -> None:
    access.require_manager(reply)
    await settings.set_threads(reply.services, reply.server_id, enabled=enabled)
    await reply.private(lines(text.THREADS[enabled](), text.THREADS_CHANGED[enabled]()))


@routes.command(
    "private-practice", commands.PRIVATE_PRACTICE, group, enabled=commands.PRIVATE_PRACTICE_ENABLED
)
async def private_practice(reply: Reply, enabled: bool) -> None:
    access.require_manager(reply)
    await settings.set_private_practice(reply.services, reply.server_id, enabled=enabled)
    await reply.private(text.PRIVATE_PRACTICE[enabled]())


async def _set_language(reply: Reply, locale: str | None) -> None:
    access.require_manager(reply)
    await languages.choose(reply.services, Whose(Speaker.SERVER, reply.server_id), locale)


async def _language(reply: Reply) -> str:
    setting = await languages.get(reply.services, Whose(Speaker.SERVER, reply.server_id))
    return of_server(for_locale(setting.locale), is_chosen=setting.chosen is not None)


async def _set_zone(reply: Reply, typed: str) -> None:
    access.require_manager(reply)
    zone = await asyncio.to_thread(zones.find, typed)
    server = await settings.set_zone(reply.services, reply.server_id, zone)
    await reply.private(text.zone(server, zones.shown(zone), reply.services.now()))


def _announcements(reply: Reply, server: Server) -> str:
    return text.announcements(server, zones.shown(server.zone), reply.services.now())


def _this_text_channel(reply: Reply) -> int:
    if not isinstance(reply.interaction.channel, discord.TextChannel):
        raise WordedRefusal(text.TEXT_CHANNELS_ONLY())
    return reply.channel_id


async def _announce_in(
    reply: Reply,
    channel_id: int,
    hour: int | None,
    role: discord.Role | None,
    *,
    pings: bool = True,
) -> None:
    access.require_manager(reply)
    access.require_membership(reply)
    lacking = await access.missing_in(reply, channel_id, permissions.TO_ANNOUNCE)
    if lacking is None:
        raise WordedRefusal(text.CHANNEL_GONE())
    if lacking:
        raise WordedRefusal(lacks.to_announce(lacking, channel_id))
    warning = _check_ping(reply, role) if role else None
    role_id = role.id if role else None
    server = await settings.announce_in(
        reply.services, reply.server_id, channel_id, hour, role_id, pings=pings
    )
    await reply.private(lines(_announcements(reply, server), warning))


def _check_ping(reply: Reply, role: discord.Role) -> str | None:
    """Return a warning. The bot must not lend a manager its own power to ping."""
    if role.id == reply.server_id:
        raise WordedRefusal(role_text.NOT_EVERYONE())
    if role.mentionable:
        return None
    if not reply.interaction.permissions.mention_everyone:
        raise WordedRefusal(role_text.MAY_NOT_PING())
    return None if reply.interaction.app_permissions.mention_everyone else role_text.CANNOT_PING()


async def _obstacle_to_announcing(reply: Reply, server: Server) -> str | None:
    if server.announce_channel_id is None:
        return None
    lacking = await access.missing_in(reply, server.announce_channel_id, permissions.TO_ANNOUNCE)
    if lacking is None:
        return text.CHANNEL_GONE()
    return lacks.needed_there(lacking) if lacking else None
