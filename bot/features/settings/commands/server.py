"""Sets how the bot behaves in a server, by /settings and by the welcome's buttons."""

from typing import Any

import discord
from discord import app_commands

from bot.chat import options, permissions
from bot.chat.delivery import access
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.delivery.requests import request
from bot.chat.routing import Routes
from bot.chat.words import failures
from bot.chat.words import permissions as lacks
from bot.features.league import deliveries as league_deliveries
from bot.features.league.play import refereeing
from bot.features.league.wording import roles as role_text
from bot.features.settings import refusals, taps, zones
from bot.features.settings.commands import group as group_commands
from bot.features.settings.commands import time_zones
from bot.features.settings.commands.group import LANGUAGES, group
from bot.features.settings.posts import welcome
from bot.features.settings.wording import server as server_wording
from bot.features.settings.wording.languages import of_server
from bot.game import members, servers
from bot.game.model import limits
from bot.game.model.refusals import Refusal
from bot.game.model.settings import Server, Speaker
from bot.language import N_, for_locale, locale_of, speaking
from bot.language.markup import lines

routes = Routes()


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


@routes.command("show", N_("See this server's settings"), group)
async def show(reply: Reply) -> None:
    access.require_manager(reply)
    access.require_membership(reply)
    server = await servers.get(reply.services, reply.server_id)
    zone, lacking = zones.shown(server.zone), access.missing_here(reply, permissions.EVERYTHING)
    await reply.private(
        lines(
            await _language(reply),
            server_wording.zone(server, zone, reply.services.now()),
            _announcements(reply, server),
            await _obstacle_to_announcing(reply, server),
            server_wording.champion_role(server, reply.services.now()),
            await league_deliveries.obstacle_now(reply.client, server),
            server_wording.exclusions(
                await refereeing.who_is_out(reply.services, server.id), _OUT_LISTED
            ),
            server_wording.THREADS[server.threads](),
            server_wording.PRIVATE_PRACTICE[server.private_practice](),
            lacks.missing_here(lacking) if lacking else None,
        )
    )


@routes.command(
    "language",
    N_("Choose the language of my public messages"),
    group,
    language=N_("Which language"),
)
@app_commands.choices(language=LANGUAGES)
async def language(reply: Reply, language: str) -> None:
    await _set_language(reply, group_commands.chosen_locale(language))
    await reply.private(await _language(reply))


@routes.tap(taps.ChooseLanguage)
async def choose_language(reply: Reply, tap: taps.ChooseLanguage) -> None:
    """Take a choice from the welcome's menu, and reword the welcome to match."""
    await _set_language(reply, locale_of(for_locale(tap.locale)))
    with speaking(await reply.public_language()):
        post = welcome()
    assert reply.tapped_id
    await reply.edit(reply.channel_id, reply.tapped_id, post)


@routes.command(
    "timezone",
    N_("Set when the Daily's day turns"),
    group,
    zone=N_("A city, country, zone or offset, like Berlin, India, CEST or UTC+2"),
)
async def timezone(reply: Reply, zone: options.Typed) -> None:
    await _set_zone(reply, zone)


timezone.autocomplete("zone")(time_zones.suggest)


@routes.tap(taps.ChooseZone)
async def choose_zone(reply: Reply, tap: taps.ChooseZone) -> None:
    await _set_zone(reply, tap.name)


@routes.tap(taps.AskForZone)
async def ask_for_zone(reply: Reply, _tap: taps.AskForZone) -> None:
    access.require_manager(reply)
    if reply.interaction.response.is_done():  # It came late, and a form cannot follow a deferral.
        raise Refusal(failures.UNDELIVERED)
    form = discord.ui.Modal(
        title=server_wording.ZONE_FORM_TITLE(), custom_id=str(taps.SubmitZone())
    )
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="zone",
        placeholder=server_wording.ZONE_FORM_EXAMPLE(),
        max_length=limits.LONGEST_INPUT,
    )
    form.add_item(discord.ui.Label(text=server_wording.ZONE_FORM_LABEL(), component=field))
    form.stop()
    await request(reply.interaction.response.send_modal(form))


@routes.tap(taps.SubmitZone)
async def submit_zone(reply: Reply, _tap: taps.SubmitZone) -> None:
    data: Any = reply.interaction.data
    await _set_zone(reply, data["components"][0]["component"]["value"])


@routes.command(
    "announce",
    N_("Post the Daily and yesterday's podium each day"),
    group,
    channel=N_("Where (default: as it was, or here at first)"),
    hour=N_("1 to 23, in this server's time zone (default: as it was, or 9 at first)"),
    role=N_("A role to ping (default: as it was, or none at first)"),
    ping=N_("False stops pinging the role"),
)
async def announce(
    reply: Reply,
    channel: app_commands.Transform[int, _TextChannelId] | None = None,
    hour: app_commands.Range[int, 1, 23] | None = None,
    role: discord.Role | None = None,
    ping: bool = True,
) -> None:
    stored = await servers.get(reply.services, reply.server_id)
    channel_id = channel or stored.announce_channel_id or _this_text_channel(reply)
    await _announce_in(reply, channel_id, hour, role if ping else None, pings=ping)


@routes.tap(taps.AnnounceHere)
async def announce_here(reply: Reply, _tap: taps.AnnounceHere) -> None:
    await _announce_in(reply, _this_text_channel(reply), hour=None, role=None)


@routes.command("announce-off", N_("Stop the daily announcement"), group)
async def announce_off(reply: Reply) -> None:
    access.require_manager(reply)
    server = await servers.change(reply.services, reply.server_id, announce_channel_id=None)
    await reply.private(_announcements(reply, server))


@routes.command(
    "threads",
    N_("Choose whether each game gets its own thread"),
    group,
    enabled=N_("False plays new games in the channel itself"),
)
async def threads(reply: Reply, enabled: bool) -> None:
    access.require_manager(reply)
    await servers.change(reply.services, reply.server_id, threads=enabled)
    await reply.private(
        lines(server_wording.THREADS[enabled](), server_wording.THREADS_CHANGED[enabled]())
    )


@routes.command(
    "private-practice",
    N_("Choose whether games against the computer are always private"),
    group,
    enabled=N_("True shows each new one only to its player"),
)
async def private_practice(reply: Reply, enabled: bool) -> None:
    access.require_manager(reply)
    await servers.change(reply.services, reply.server_id, private_practice=enabled)
    await reply.private(server_wording.PRIVATE_PRACTICE[enabled]())


async def _set_language(reply: Reply, locale: str | None) -> None:
    access.require_manager(reply)
    await members.choose_language(reply.services, Speaker(reply.server_id, is_server=True), locale)


async def _language(reply: Reply) -> str:
    setting = await members.language_of(reply.services, Speaker(reply.server_id, is_server=True))
    return of_server(for_locale(setting.locale), is_chosen=setting.chosen is not None)


async def _set_zone(reply: Reply, typed: str) -> None:
    access.require_manager(reply)
    if zone := await time_zones.find_or_ask(reply, typed, taps.ChooseZone):
        server = await servers.change(reply.services, reply.server_id, zone=zone)
        await reply.update(server_wording.zone(server, zones.shown(zone), reply.services.now()))


def _announcements(reply: Reply, server: Server) -> str:
    return server_wording.announcements(server, zones.shown(server.zone), reply.services.now())


def _this_text_channel(reply: Reply) -> int:
    if not isinstance(reply.interaction.channel, discord.TextChannel):
        raise Refusal(refusals.TEXT_CHANNELS_ONLY)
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
        raise Refusal(refusals.CHANNEL_GONE)
    if lacking:
        raise Refusal(lacks.to_announce(lacking, channel_id))
    warning = _check_ping(reply, role) if role else None
    stored = await servers.get(reply.services, reply.server_id)
    server = await servers.change(
        reply.services,
        reply.server_id,
        announce_channel_id=channel_id,
        announcing_since=stored.today(reply.services.now()),
        announce_hour=hour or stored.announce_hour,
        announce_role_id=(role.id if role else stored.announce_role_id) if pings else None,
    )
    await reply.private(lines(_announcements(reply, server), warning))


def _check_ping(reply: Reply, role: discord.Role) -> str | None:
    """Return a warning. The bot must not lend a manager its own power to ping."""
    if role.id == reply.server_id:
        raise Refusal(role_text.NOT_EVERYONE)
    if role.mentionable:
        return None
    if not reply.interaction.permissions.mention_everyone:
        raise Refusal(role_text.MAY_NOT_PING)
    return None if reply.interaction.app_permissions.mention_everyone else role_text.CANNOT_PING()


async def _obstacle_to_announcing(reply: Reply, server: Server) -> str | None:
    if server.announce_channel_id is None:
        return None
    lacking = await access.missing_in(reply, server.announce_channel_id, permissions.TO_ANNOUNCE)
    if lacking is None:
        return refusals.CHANNEL_GONE()
    return lacks.needed_there(lacking) if lacking else None
