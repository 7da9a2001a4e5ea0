"""Discord's rarer answers, each of which has one right response. Each has a server of its own."""

import asyncio
import re

from bot.pictures import draw_board
from bot.rules import read_record
from tests.faults.audit import audit, catches_up
from tests.faults.witness import Witness
from tests.loopback.commands import ENTRY_POINT
from tests.loopback.hub import until
from tests.loopback.places import Place

_PATIENCE = 60


async def emptied_bucket(bot, table):
    """The call that makes the thread works, and leaves its bucket empty for two minutes."""
    bot.hub.limits.leave_one_call("POST threads", table.room.id, 120)
    if not (await table.reach_a_board(_PATIENCE) and table.board.channel.is_thread):
        return "the thread was not used"
    first = table.board
    await table.begin()
    if not await until(lambda: table.board is not first and table.pad, _PATIENCE):
        return "the next game waited for the bucket"
    return None if await table.make_a_move(_PATIENCE) else "the next game took no move"


async def old_board(bot, table):
    """The tap dies, so the board must be edited as the bot, which gets 30046."""
    await table.reach_a_board(_PATIENCE)
    old, room = table.board, table.room
    old.is_old = True
    move = table.chance.choice(read_record(old.record).legal_moves)
    game_id, revision = old.tap_for("resign").split(":")[2:4]
    table.tapped[game_id].add(f"{old.record} {move}")
    bot.hub.let_lapse(await bot.hub.tap(table.player, old, f"1:move:{game_id}:{revision}:{move}"))
    if not await until(lambda: table.board is not old and table.pad, _PATIENCE):
        return "no new board came"
    edits = sum(call.status == 429 for call in room.calls)
    return None if edits == 1 else f"the edit was tried {edits} times"


async def private_thread(bot, table):
    """Either the match works, or the bot asks to be added before it starts."""
    table.channel = bot.hub.add_private_thread(table.room, [table.player, table.friend])
    asked = await table.begin()
    await until(lambda: asked.said, _PATIENCE)
    if not table.challenge:
        if not re.search(r"\badd", asked.said, re.IGNORECASE):
            return f"the challenger heard {asked.said!r}"
        await bot.hub.add_bot_to(table.channel)
        await table.begin()
        await until(lambda: table.challenge, _PATIENCE)
    await table.begin()
    moved = all([await table.make_a_move(_PATIENCE) for _ in range(3)])
    return None if moved else "the match could not be played"


async def no_bot_scope(bot, table):
    """The commands work through their tokens, and what needs the bot itself says how to add it."""
    if not (await table.reach_a_board(_PATIENCE) and await table.make_a_move(_PATIENCE)):
        return "the game could not be played"
    table.room.managers = {table.player}
    asked = await bot.hub.command(table.player, table.channel, "settings show")
    await until(lambda: asked.said, _PATIENCE)
    shown = asked.said + str([reply.components for reply in asked.replies])
    has_link = re.search(r"oauth2/authorize\S*scope=bot", shown)
    return None if has_link else f"no invite link in {asked.said!r}"


async def limited_uploads(bot, table):
    table.room.uploads_are_limited = True
    if not (await table.reach_a_board(_PATIENCE) and await table.make_a_move(_PATIENCE)):
        return "no board was played on"

    def is_described():
        ((record,),) = bot.sql(
            "SELECT record FROM games JOIN boards ON game_id = id WHERE home_id = ?", table.room.id
        )
        return table.pad and draw_board(read_record(record)).alt in table.board.content

    return None if await until(is_described, _PATIENCE, every=0.2) else "it is not in words"


async def entry_point(bot, table):
    names = {command["name"] for command in bot.hub.commands}
    return None if {"launch", "ultimate", "daily"} <= names else f"the commands are {names}"


def lay_out(hub):
    hub.commands = [{"name": "launch", "type": ENTRY_POINT, "handler": 2}]
    solo = (emptied_bucket, old_board, limited_uploads, entry_point)
    tables = {case: Witness(hub, "ultimate", level="easy") for case in solo}
    tables[private_thread] = Witness(hub, "challenge", pace="live")
    tables[no_bot_scope] = Witness(hub, "ultimate", place=Place.NO_BOT_SCOPE, level="easy")
    return tables


async def run(bot, findings, tables):
    async def try_out(case, table):
        table.label = case.__name__.replace("_", " ")
        if fault := await case(bot, table):
            findings.note("misbehaved", f"{table.label}: {fault}")
        else:
            await catches_up(bot, table, findings, _PATIENCE)
        findings.tried["rare_refusals"] += 1

    await asyncio.gather(*(try_out(*each) for each in tables.items()))
    audit(bot, [table for table in tables.values() if table.shown], findings)
