"""Lets managers audit the Daily, rule on members, give a champion's role, and export results."""

import asyncio
import datetime

import discord
from discord import app_commands

from bot.chat import options
from bot.chat.delivery import access
from bot.chat.delivery.reply import Reply
from bot.chat.post import Download, Post
from bot.chat.routing import Routes
from bot.chat.taps import Family
from bot.features.daily.commands import WHICH_DAILY
from bot.features.league import commands as league_commands
from bot.features.league import deliveries as league_deliveries
from bot.features.league import refusals as league_refusals
from bot.features.league.model.league import ExportedResult, League
from bot.features.league.play import dates, export, refereeing
from bot.features.league.wording import spreadsheet
from bot.features.league.wording.roles import CHECK_HIDDEN_CHANNELS
from bot.features.settings import posts, refusals, taps
from bot.features.settings.commands.group import group
from bot.features.settings.wording import server as server_wording
from bot.game import members, servers
from bot.game.model.limits import Ration
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.game.model.settings import Speaker
from bot.language import N_
from bot.language.markup import lines, small
from bot.rules.daily import MAIN_DAILY

routes = Routes()

WHO = N_("Who")


@routes.command(
    "audit",
    N_("List a date's Daily attempts, and flag identical ones"),
    group,
    date=N_("Like 2026-03-01, or today or yesterday (default: today)"),
    game=WHICH_DAILY,
)
@app_commands.choices(game=options.GAMES)
async def audit(reply: Reply, date: options.Typed = "today", game: str = MAIN_DAILY) -> None:
    access.require_manager(reply)
    day = await dates.read_servers_day(
        reply.services, reply.server_id, league_commands.typed_date(reply, date)
    )
    await turn_chosen_audit(reply, taps.TurnChosenAudit(Family(game), str(day), 0))


@routes.tap(taps.TurnAudit)
async def turn_audit(reply: Reply, tap: taps.TurnAudit) -> None:
    await turn_chosen_audit(reply, taps.TurnChosenAudit(Family(MAIN_DAILY), **vars(tap)))


@routes.tap(taps.TurnChosenAudit)
async def turn_chosen_audit(reply: Reply, tap: taps.TurnChosenAudit) -> None:
    access.require_manager(reply)
    day = datetime.date.fromisoformat(tap.day)
    attempts = await refereeing.audit(reply.services, League(reply.server_id, tap.family), day)
    await reply.update(posts.audit(tap.family, day, attempts, tap.number))


@routes.command(
    "disqualify",
    N_("Take a player off this server's Daily boards, and out of its tournaments"),
    group,
    player=WHO,
    date=N_("Like 2026-03-01, or today or yesterday (default: every date, past and future)"),
)
async def disqualify(
    reply: Reply, player: discord.User | discord.Member, date: options.Typed | None = None
) -> None:
    access.require_manager(reply)
    day = None
    if date:
        typed = league_commands.typed_date(reply, date)
        day = await dates.read_servers_day(
            reply.services, reply.server_id, typed, may_be_ahead=True
        )
    await refereeing.disqualify(reply.services, reply.server_id, player.id, day)
    await reply.private(server_wording.disqualified(Player(player.id, player.display_name), day))


@routes.tap(taps.TurnExclusions)
async def turn_exclusions(reply: Reply, tap: taps.TurnExclusions) -> None:
    access.require_manager(reply)
    out = await refereeing.who_is_out(reply.services, reply.server_id)
    await reply.update(posts.exclusions(out, tap.number))


@routes.command(
    "reinstate",
    N_("Put a disqualified, removed or banned player back, scores and all"),
    group,
    player=N_("Who. Leave this out to list those who are out"),
)
async def reinstate(reply: Reply, player: discord.User | discord.Member | None = None) -> None:
    access.require_manager(reply)
    if player is None:
        await turn_exclusions(reply, taps.TurnExclusions(0))
        return
    await refereeing.reinstate(reply.services, reply.server_id, player.id)
    await reply.private(server_wording.reinstated(Player(player.id, player.display_name)))


@routes.command(
    "remove",
    N_("Take someone who has left off all of this server's boards"),
    group,
    player=WHO,
)
async def remove(reply: Reply, player: discord.User | discord.Member) -> None:
    access.require_manager(reply)
    await refereeing.remove(reply.services, reply.server_id, player.id)
    await reply.private(server_wording.removed(Player(player.id, player.display_name)))


@routes.command("ban", N_("Keep a member from using Ninefold in this server"), group, player=WHO)
async def ban(reply: Reply, player: discord.User | discord.Member) -> None:
    access.require_manager(reply)
    if player.bot:
        raise Refusal(refusals.BOT_BANNED)
    if await access.is_manager(reply, player):
        raise Refusal(refusals.MANAGER_BANNED)
    await refereeing.ban(reply.services, reply.server_id, player.id, reply.player.id)
    await reply.private(server_wording.banned(Player(player.id, player.display_name)))


@routes.command(
    "champion-role",
    N_("Give a role to each week's Daily champion"),
    group,
    role=N_("One with no moderation powers"),
)
async def champion_role(reply: Reply, role: discord.Role) -> None:
    access.require_manager(reply)
    access.require_membership(reply)
    if why := await league_deliveries.obstacle(
        reply.client, reply.server_id, role.id, reply.player.id
    ):
        raise Refusal(why)
    server = await servers.change(reply.services, reply.server_id, champion_role_id=role.id)
    await reply.private(
        lines(
            server_wording.champion_role(server, reply.services.now()),
            small(CHECK_HIDDEN_CHANNELS()),
        )
    )


@routes.command("champion-role-off", N_("Stop giving the champion's role, and take it back"), group)
async def champion_role_off(reply: Reply) -> None:
    access.require_manager(reply)
    server = await servers.change(reply.services, reply.server_id, champion_role_id=None)
    await reply.private(server_wording.champion_role(server, reply.services.now()))


@routes.command(
    "export",
    N_("Get the Daily's results as a spreadsheet"),
    group,
    since=N_("The first date, like 2027-01-01 (default: the beginning)"),
    until=N_("The last date, like 2027-01-31 (default: today)"),
)
async def export_results(
    reply: Reply, since: options.Typed | None = None, until: options.Typed | None = None
) -> None:
    access.require_manager(reply)
    services, most_bytes = reply.services, reply.interaction.filesize_limit
    ends = (league_commands.typed_date(reply, each) if each else None for each in (since, until))
    first, last = await export.read_range(services, reply.server_id, *ends)
    services.ration(reply.player.id, Ration.EXTRAS)
    found = await export.results(services, reply.server_id, first, last, most_bytes)
    chosen = (await members.language_of(services, Speaker(reply.player.id))).chosen
    separators = spreadsheet.separators(filter(None, (chosen, reply.interaction.locale.value)))
    files = [await _spreadsheet(found, each) for each in separators] if found else []
    if any(len(file.data) > most_bytes for file in files):
        raise Refusal(league_refusals.export_too_large, count=len(found))
    text = server_wording.exported(len(found), first, last, has_second_file=len(files) > 1)
    await reply.private(Post(text, files=files))


async def _spreadsheet(found: list[ExportedResult], separator: str) -> Download:
    kind = "-semicolons" if separator == ";" else ""
    data = await asyncio.to_thread(spreadsheet.results, found, separator)
    return Download(data, f"daily-{found[0].day}-to-{found[-1].day}{kind}.csv")
