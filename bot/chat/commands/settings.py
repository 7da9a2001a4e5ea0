"""/settings, for members with Manage Server."""

import asyncio
from datetime import date as Date
from math import ceil
from typing import Any

import discord
from discord import app_commands

from bot.chat import permissions
from bot.chat.commands.in_game import MOST_CHOICES, Typed
from bot.chat.delivery import access
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.post import Button, Post, tap
from bot.chat.posts import words
from bot.chat.routing import Routes, answering
from bot.model.game import Ending, Player
from bot.play import days, limits, settings, zones
from bot.play.daily import OPENING_MOVES
from bot.play.refusals import Refusal
from bot.play.settings import AuditLine
from bot.store.servers import Server

routes = Routes()
group = app_commands.Group(
    name="settings",
    description="Ninefold's settings for this server",
    guild_only=True,
    default_permissions=discord.Permissions(manage_guild=True),
)
routes.commands.append(group)

_AUDIT_PAGE = 10
_DATE_HELP = "Like 2026-03-01, or today or yesterday"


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


def require_manager(reply: Reply) -> None:
    """A server can open these commands to anyone in its own settings, so check again."""
    held = reply.interaction.permissions
    if not (held.manage_guild or held.administrator):
        raise Refusal("That needs the **Manage Server** permission.")


@group.command(name="show", description="See this server's settings")
@answering
async def show(reply: Reply) -> None:
    require_manager(reply)
    access.require_membership(reply)
    server = await settings.get(reply.services, reply.server_id)
    threads = "each game gets its own" if server.threads else "off, so games are played in place"
    lacking = access.missing_here(reply, permissions.EVERYTHING)
    await reply.private(
        words.lines(
            _zone_line(reply, server),
            _announcement_line(server),
            await _obstacle_to_announcing(reply, server),
            f"**Threads:** {threads}.",
            f"In this channel I am missing {permissions.named(lacking)}." if lacking else None,
        )
    )


@group.command(name="timezone", description="Set when the Daily's day turns")
@app_commands.describe(zone="A city, country, zone or offset, like Berlin, India, CEST or UTC+2")
@answering
async def timezone(reply: Reply, zone: Typed) -> None:
    await set_zone(reply, zone)


async def set_zone(reply: Reply, typed: str) -> None:
    require_manager(reply)
    zone = await asyncio.to_thread(zones.find, typed)
    server = await settings.set_zone(reply.services, reply.server_id, zone)
    await reply.private(_zone_line(reply, server))


@timezone.autocomplete("zone")
async def suggest_zones(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    if len(typed) > limits.LONGEST_INPUT:
        return []  # No choice can hold it, and part of it may mean something else.
    suggestions = await asyncio.to_thread(zones.suggest, typed, MOST_CHOICES)
    return [app_commands.Choice(name=label, value=value) for label, value in suggestions]


@group.command(name="announce", description="Post the Daily and yesterday's podium each day")
@app_commands.describe(
    channel="Where", hour="1 to 23, in this server's time zone (default: as it was, or 9 at first)"
)
@answering
async def announce(
    reply: Reply,
    channel: app_commands.Transform[int, _TextChannelId],
    hour: app_commands.Range[int, 1, 23] | None = None,
) -> None:
    await announce_in(reply, channel, hour)


async def announce_in(reply: Reply, channel_id: int, hour: int | None) -> None:
    require_manager(reply)
    access.require_membership(reply)
    lacking = await access.missing_in(reply, channel_id, permissions.TO_ANNOUNCE)
    if lacking is None:
        raise Refusal("That channel is gone, so choose another.")
    if lacking:
        raise Refusal(f"I need {permissions.named(lacking)} in <#{channel_id}> to announce there.")
    server = await settings.announce_in(reply.services, reply.server_id, channel_id, hour)
    await reply.private(_announcement_line(server))


@group.command(name="announce-off", description="Stop the daily announcement")
@answering
async def announce_off(reply: Reply) -> None:
    require_manager(reply)
    server = await settings.stop_announcing(reply.services, reply.server_id)
    await reply.private(_announcement_line(server))


@group.command(name="threads", description="Choose whether each game gets its own thread")
@app_commands.describe(enabled="False plays new games in the channel itself")
@answering
async def threads(reply: Reply, enabled: bool) -> None:
    require_manager(reply)
    await settings.set_threads(reply.services, reply.server_id, enabled=enabled)
    await reply.private(f"New games will be played {'in threads' if enabled else 'in place'}.")


@group.command(name="audit", description="List a date's Daily attempts, and flag identical ones")
@app_commands.describe(date=f"{_DATE_HELP} (default: today)")
@answering
async def audit(reply: Reply, date: Typed = "today") -> None:
    await audit_page(reply, date, 0)


@routes.tap("audit")
async def audit_page(reply: Reply, typed_date: str, number: int) -> None:
    require_manager(reply)
    day = await settings.read_day(reply.services, reply.server_id, typed_date)
    await reply.update(
        _audit(day, await settings.audit(reply.services, reply.server_id, day), number)
    )


@group.command(name="disqualify", description="Take a player off this server's Daily boards")
@app_commands.describe(player="Who", date=f"{_DATE_HELP} (default: every date, past and future)")
@answering
async def disqualify(
    reply: Reply, player: discord.User | discord.Member, date: Typed | None = None
) -> None:
    require_manager(reply)
    day = await settings.read_day(reply.services, reply.server_id, date) if date else None
    await settings.disqualify(reply.services, reply.server_id, player.id, day)
    when = f"for {words.day_name(day)}" if day else "for every date"
    await reply.private(
        f"{_name(player)} is off this server's Daily boards {when}. Undo: `/settings reinstate`."
    )


@group.command(name="reinstate", description="Put a disqualified player back, scores and all")
@app_commands.describe(player="Who")
@answering
async def reinstate(reply: Reply, player: discord.User | discord.Member) -> None:
    require_manager(reply)
    await settings.reinstate(reply.services, reply.server_id, player.id)
    await reply.private(f"{_name(player)} is back on this server's Daily boards.")


def _name(user: discord.User | discord.Member) -> str:
    return words.name(Player(user.id, user.display_name))


def _zone_line(reply: Reply, server: Server) -> str:
    now = reply.services.now()
    midnight = days.next_midnight(server.zone, days.date_in(server.zone, now))
    return (
        f"**Time zone:** `{zones.shown(server.zone)}`, "
        f"where it is {now.astimezone(server.zone):%H:%M}. "
        f"The next Daily opens {words.countdown(midnight)}."
    )


def _announcement_line(server: Server) -> str:
    if server.announce_channel_id is None or server.announce_at is None:
        return "**Announcements:** off."
    return (
        f"**Announcements:** in <#{server.announce_channel_id}> at {server.announce_hour:02}:00, "
        f"`{zones.shown(server.zone)}` time. The next is {words.countdown(server.announce_at)}."
    )


async def _obstacle_to_announcing(reply: Reply, server: Server) -> str | None:
    if server.announce_channel_id is None:
        return None
    lacking = await access.missing_in(reply, server.announce_channel_id, permissions.TO_ANNOUNCE)
    if lacking is None:
        return "That channel is gone, so choose another."
    return f"I need {permissions.named(lacking)} there." if lacking else None


def _audit(day: Date, lines: list[AuditLine], number: int) -> Post:
    pages = ceil(len(lines) / _AUDIT_PAGE)
    number = max(0, min(number, pages - 1))
    flagged = sum(line.twin_group is not None for line in lines)
    text = words.lines(
        f"**Attempts on {words.day_name(day)}:** {len(lines):,}, of which {flagged:,} flagged",
        *map(_audit_line, lines[number * _AUDIT_PAGE :][:_AUDIT_PAGE]),
        words.small(
            "The computer answers the same moves the same way, so identical games may be copies. "
            "Short ones can match by chance." * bool(flagged)
        ),
    )
    buttons = [
        Button(label, tap("audit", day, to), disabled=not 0 <= to < pages)
        for label, to in (("Previous", number - 1), ("Next", number + 1))
    ]
    return Post(text, rows=[buttons] if pages > 1 else [])


def _audit_line(line: AuditLine) -> str:
    attempt = line.attempt
    minutes, seconds = divmod(int((attempt.changed_at - attempt.started_at).total_seconds()), 60)
    own_moves = (attempt.record.count(" ") - OPENING_MOVES + 1) // 2
    result = f"scored {attempt.score} in {minutes} min {seconds} s"
    if attempt.ending is not Ending.PLAYED_OUT:
        result = attempt.ending.replace("-", " ") if attempt.ending else "still playing"
    return words.facts(
        words.name(attempt.player),
        f"began {words.clock_time(attempt.started_at)}",
        result,
        words.counted(own_moves, "move"),
        f"⚠️ **identical moves, group {line.twin_group}**" if line.twin_group else None,
        "disqualified" if line.disqualified else None,
    )
