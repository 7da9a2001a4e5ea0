"""Running a server's Daily: its audit, who is on its boards, its champion's role, its export."""

import datetime

import discord
from discord import app_commands

from bot.chat import options, taps
from bot.chat.commands.settings.group import group, routes
from bot.chat.delivery import access, roles
from bot.chat.delivery.access import WordedRefusal
from bot.chat.delivery.reply import Reply
from bot.chat.post import Download, Post
from bot.chat.posts import standings
from bot.model.daily_rules import MAIN_DAILY
from bot.model.league import League
from bot.model.refusals import Refusal, Why
from bot.model.seat import Player
from bot.play import export, refereeing, settings
from bot.text import commands, spreadsheet
from bot.text import settings as text
from bot.text.markup import lines, small
from bot.text.roles import CHECK_HIDDEN_CHANNELS


@routes.command("audit", commands.AUDIT, group, date=commands.AUDIT_DATE, game=commands.WHICH_DAILY)
@app_commands.choices(game=options.GAMES)
async def audit(reply: Reply, date: options.Typed = "today", game: str = MAIN_DAILY) -> None:
    access.require_manager(reply)
    day = await settings.read_day(reply.services, reply.server_id, options.typed_date(reply, date))
    await turn_chosen_audit(reply, taps.TurnChosenAudit(taps.Family(game), str(day), 0))


@routes.tap(taps.TurnAudit)
async def turn_audit(reply: Reply, tap: taps.TurnAudit) -> None:
    await turn_chosen_audit(reply, taps.TurnChosenAudit(taps.Family(MAIN_DAILY), **vars(tap)))


@routes.tap(taps.TurnChosenAudit)
async def turn_chosen_audit(reply: Reply, tap: taps.TurnChosenAudit) -> None:
    access.require_manager(reply)
    day = datetime.date.fromisoformat(tap.day)
    attempts = await refereeing.audit(reply.services, League(reply.server_id, tap.family), day)
    await reply.update(standings.audit(tap.family, day, attempts, tap.number))


@routes.command(
    "disqualify", commands.DISQUALIFY, group, player=commands.WHO, date=commands.DISQUALIFY_DATE
)
async def disqualify(
    reply: Reply, player: discord.User | discord.Member, date: options.Typed | None = None
) -> None:
    access.require_manager(reply)
    day = None
    if date:
        typed = options.typed_date(reply, date)
        day = await settings.read_day(reply.services, reply.server_id, typed, may_be_ahead=True)
    await refereeing.disqualify(reply.services, reply.server_id, player.id, day)
    await reply.private(text.disqualified(Player(player.id, player.display_name), day))


@routes.tap(taps.TurnExclusions)
async def turn_exclusions(reply: Reply, tap: taps.TurnExclusions) -> None:
    access.require_manager(reply)
    out = await refereeing.who_is_out(reply.services, reply.server_id)
    await reply.update(standings.exclusions(out, tap.number))


@routes.command("reinstate", commands.REINSTATE, group, player=commands.REINSTATE_WHO)
async def reinstate(reply: Reply, player: discord.User | discord.Member | None = None) -> None:
    access.require_manager(reply)
    if player is None:
        await turn_exclusions(reply, taps.TurnExclusions(0))
        return
    await refereeing.reinstate(reply.services, reply.server_id, player.id)
    await reply.private(text.reinstated(Player(player.id, player.display_name)))


@routes.command("remove", commands.REMOVE, group, player=commands.WHO)
async def remove(reply: Reply, player: discord.User | discord.Member) -> None:
    access.require_manager(reply)
    await refereeing.remove(reply.services, reply.server_id, player.id)
    await reply.private(text.removed(Player(player.id, player.display_name)))


@routes.command("champion-role", commands.CHAMPION_ROLE, group, role=commands.CHAMPION_ROLE_ROLE)
async def champion_role(reply: Reply, role: discord.Role) -> None:
    access.require_manager(reply)
    access.require_membership(reply)
    if why := await roles.obstacle(reply.client, reply.server_id, role.id, reply.player.id):
        raise WordedRefusal(why)
    server = await settings.set_champion_role(reply.services, reply.server_id, role.id)
    await reply.private(
        lines(text.champion_role(server, reply.services.now()), small(CHECK_HIDDEN_CHANNELS()))
    )


@routes.command("champion-role-off", commands.CHAMPION_ROLE_OFF, group)
async def champion_role_off(reply: Reply) -> None:
    access.require_manager(reply)
    server = await settings.set_champion_role(reply.services, reply.server_id, None)
    await reply.private(text.champion_role(server, reply.services.now()))


@routes.command(
    "export", commands.EXPORT, group, since=commands.EXPORT_SINCE, until=commands.EXPORT_UNTIL
)
async def export_results(
    reply: Reply, since: options.Typed | None = None, until: options.Typed | None = None
) -> None:
    access.require_manager(reply)
    services, most_bytes = reply.services, reply.interaction.filesize_limit
    ends = (options.typed_date(reply, each) if each else None for each in (since, until))
    first, last = await export.read_range(services, reply.server_id, *ends)
    found = await export.results(services, reply.server_id, first, last, most_bytes)
    data = await services.workers.slow(lambda: spreadsheet.results(found))
    if len(data) > most_bytes:
        raise Refusal(Why.EXPORT_TOO_LARGE, count=len(found))
    file = Download(data, f"daily-{found[0].day}-to-{found[-1].day}.csv") if found else None
    await reply.private(Post(text.exported(len(found), first, last), file=file))
