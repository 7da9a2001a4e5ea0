"""Trouble for the whole process: the gateway, the disk, a flood and SIGTERM."""

import asyncio
import resource
import signal
import sqlite3
import time
from contextlib import closing, contextmanager

from bot.game.model import limits
from tests.faults import kills
from tests.faults.witness import Witness
from tests.loopback.hub import until
from tests.loopback.table import answered

_STOP_WITHIN_SECONDS = 10


async def dropped_gateway(bot, findings, tables):
    for bot.hub.can_resume in (True, False):
        async with kills.everyone_playing(tables):
            await asyncio.sleep(2)
            await bot.hub.drop_gateway()
        if not await until(lambda: bot.hub.connected, 30):
            findings.note("stuck", "the bot did not reconnect")
        findings.tried["gateway_drops"] += 1
        await kills.check_all_go_on(bot, tables, findings)


@contextmanager
def _locked(bot):
    with closing(sqlite3.connect(bot.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def _full(bot):
    """Every write to a file fails, as on a full disk."""
    usual = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, usual)


async def storage(bot, findings, table):
    await table.reach_a_board()
    for trouble in (_locked, _full) if hasattr(resource, "prlimit") else (_locked,):
        before = bot.sql("SELECT record FROM games WHERE x_id = ?", table.player)
        with trouble(bot):
            typed = table.a_legal_move()
            asked = await bot.hub.command(table.player, table.board.channel, "move", at=typed)
            if not await until(lambda: "not saved" in asked.said):  # noqa: B023
                findings.note("misbehaved", f"{trouble.__name__}: the player heard {asked.said!r}")
        if before != bot.sql("SELECT record FROM games WHERE x_id = ?", table.player):
            findings.note("misbehaved", f"{trouble.__name__}: a refused move was stored")
        if not await table.make_a_move():
            findings.note("stuck", f"no recovery after {trouble.__name__}")
        findings.tried["storage_faults"] += 1


async def removal(bot, findings, match):
    await match.reach_a_board()
    await match.make_a_move()
    await match.make_a_move()
    await bot.hub.remove_server(match.room.server_id)
    query = """
        SELECT ending, (SELECT count(*) FROM ratings WHERE server_id = games.server_id)
        FROM games WHERE server_id = ?"""
    if not await until(lambda: bot.sql(query, match.room.server_id) == [("aborted", 0)]):
        findings.note("misbehaved", "a match was not aborted when its server removed the bot")
    findings.tried["removals"] += 1


async def flood(bot, findings, flooder, bystander):
    """Public games meet the limit on those in a minute, and private ones that on open games."""
    await bystander.reach_a_board()
    public = [await flooder.begin() for _ in range(3 * limits.RATIONED_A_MINUTE)]
    too_fast = 2 * limits.RATIONED_A_MINUTE
    if not await until(lambda: sum("a lot at once" in each.said for each in public) == too_fast):
        findings.note("misbehaved", "the limit on public games in a minute was not held exactly")
    flooder.take_new_seats()
    flooder.options |= {"private": True}
    asked = [await flooder.begin() for _ in range(3 * limits.OPEN_GAMES)]
    if not await bystander.make_a_move():
        findings.note("stuck", "another player could not move during a flood")
    await asyncio.gather(*map(answered, asked))
    refused = 2 * limits.OPEN_GAMES
    if not await until(lambda: sum("the limit" in each.said for each in asked) == refused):
        findings.note("misbehaved", "the limit on open games was not held exactly")
    findings.tried["floods"] += 1


async def sigterm(bot, findings, tables):
    """While Discord answers nothing, so that every send has to be abandoned."""

    stopping = bot.process

    async def hang(request, act):
        await stopping.wait()
        raise asyncio.CancelledError

    async with kills.everyone_playing(tables):
        await asyncio.sleep(2)
        for table in tables:
            table.room.fault = hang
        await asyncio.sleep(0.5)
        began = time.perf_counter()
        bot.process.send_signal(signal.SIGTERM)
        status = await asyncio.wait_for(bot.wait(), 6 * _STOP_WITHIN_SECONDS)
    findings.tried["sigterm_seconds"] = round(time.perf_counter() - began, 1)
    if status != 0:
        findings.note("misbehaved", f"SIGTERM gave exit status {status}")
    for table in tables:
        table.room.fault = None
    await bot.start()
    await kills.check_all_go_on(bot, tables, findings)


async def unusable_files(bot, findings):
    """The bot must be stopped. Leaves the database ruined."""
    with closing(sqlite3.connect(bot.database)) as connection:
        sound = connection.execute("PRAGMA user_version").fetchone()[0]
        connection.execute(f"PRAGMA user_version = {sound + 1}")
    newer = bot.database.read_bytes()
    for content, words in (
        (newer, "newer release"),
        (newer[:4096] + bytes(len(newer) - 4096), "corrupt"),
    ):
        bot.database.write_bytes(content)
        status, output = await bot.run()
        if not status or words not in output or "Traceback" in output:
            findings.note("misbehaved", f"a database that is {words} gave {output!r}")
        if bot.database.read_bytes() != content:
            findings.note("misbehaved", f"a database that is {words} was changed")
        findings.tried["unusable_files"] += 1


def lay_out(hub):
    solos = [Witness(hub, "ultimate", level="easy") for _ in range(3)]
    return kills.set_tables(hub), Witness(hub, "challenge"), solos


async def run(bot, findings, layout):
    tables, match, (saver, flooder, bystander) = layout
    await storage(bot, findings, saver)
    await removal(bot, findings, match)
    await flood(bot, findings, flooder, bystander)
    await dropped_gateway(bot, findings, tables)
    await sigterm(bot, findings, tables)
    await bot.kill()
    await unusable_files(bot, findings)
