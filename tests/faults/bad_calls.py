"""Every call to Discord failing in turn, and a game's place being taken from under it."""

import asyncio
import random
import time
from contextlib import suppress

from tests.faults.audit import audit
from tests.loopback.api import json_response
from tests.loopback.hub import until
from tests.loopback.model import ApiError, snowflake
from tests.loopback.table import Table, answered, claim_of

_TROUBLE = ["429", "429 from a proxy", "500", "timeout", "timeout after acting"]
_ERRORS = {
    "callback": [10062, 40060, 10008, 50083, 160005, 200000, *_TROUBLE],
    "webhook": [10015, 50027, 10003, 10008, 50083, 160005, 200000, *_TROUBLE],
    "channel": [10003, 10008, 30046, 50001, 50013, 50083, 160005, 200000, *_TROUBLE],
    "thread": [10003, 10008, 50001, 50013, 50024, 160006, 200001, *_TROUBLE],
}
_SCRIPTS = [("ultimate", {"level": "hard"}), ("challenge", {"game": "ultimate", "side": "X"})]
_MISHAPS = ["deleted board", "deleted thread", "deleted channel", "archived", "locked", "shut out"]
_MOST_CALLS_IN_A_SCRIPT = 40
_BOTS_TIME_LIMIT = 10
_AT_ONCE = 60
_MOST_CALLS_WHILE_LEFT_ALONE = 6


class FailingCall:
    """Fails a room's nth call, and discord.py's own retries of it."""

    def __init__(self, room, number, error):
        self.room, self.number, self.error = room, number, error
        self.call, self.until = None, 0

    async def __call__(self, request, act):
        call = (request.method, request.path)
        if len(self.room.calls) == self.number + 1:
            self.call, self.until = call, time.perf_counter() + _BOTS_TIME_LIMIT
        elif not (self.error == "500" and call == self.call and time.perf_counter() < self.until):
            return None
        if isinstance(self.error, int):
            raise ApiError({1: 404, 5: 403}.get(self.error // 10_000, 400), self.error)
        if self.error.startswith("429"):
            via = {} if "proxy" in self.error else {"Via": "1.1 google"}
            return json_response({"retry_after": 0.2, "global": False}, 429, **via)
        if self.error.startswith("timeout"):
            if "after" in self.error:
                with suppress(ApiError):
                    act()
            await asyncio.sleep(_BOTS_TIME_LIMIT + 1)
        return json_response({"code": 0, "message": "Internal Server Error"}, 500)


def lay_out(hub):
    """Tables for every case. The bot hears of channels only as it connects."""
    cases = _MOST_CALLS_IN_A_SCRIPT * max(map(len, _ERRORS.values()))
    server_id = snowflake()
    return [
        [Table(hub, command, server_id=server_id, **options) for _ in range(cases)]
        for command, options in _SCRIPTS
    ]


async def run(bot, findings, pools, seed, *, sample=None, watch_seconds=45):
    """With `sample`, only that many of the cases that end quickly."""
    cases, used = [], []
    for pool in pools:
        rehearsal = pool.pop()
        if not await _script(rehearsal, patience=20):
            findings.note("misbehaved", f"the {rehearsal.command} script failed with no fault")
        for number, kind in enumerate(call.kind for call in rehearsal.room.calls):
            cases += [(pool, number, error) for error in _ERRORS[kind]]
    if sample:
        quick = [case for case in cases if isinstance(case[2], int) or "429" in case[2]]
        cases = random.Random(seed).sample(quick, sample)
    turns = asyncio.Semaphore(_AT_ONCE)

    async def fail_one_call(table, number, error):
        async with turns:
            table.room.fault = FailingCall(table.room, number, error)
            await _script(table, patience=2 if sample else 4)
            table.room.fault = None
            findings.tried["failed_calls"] += 1
            await _check_can_resume(bot, table, table.channel, f"call {number}: {error}", findings)

    async def suffer(table, mishap):
        await _mishap(table, mishap, watch_seconds, findings)
        findings.tried["mishaps"] += 1
        if mishap in ("deleted channel", "shut out"):
            table.move_to(bot.hub.add_room(table.room.server_id))
        await _check_can_resume(bot, table, table.channel, mishap, findings)

    async with asyncio.TaskGroup() as group:
        for pool in pools:
            for mishap in _MISHAPS:
                used.append(pool.pop())
                group.create_task(suffer(used[-1], mishap))
        for pool, number, error in cases:
            used.append(pool.pop())
            group.create_task(fail_one_call(used[-1], number, error))
    audit(bot, used, findings)


async def _script(table, patience):
    """Makes each kind of call: start, tap, type, show again, resume and resign."""
    hub = table.hub
    if not (await table.reach_a_board(patience) and await table.make_a_move(patience)):
        return False
    if not await until(lambda: table.pad, patience):
        return False
    board = table.board
    typed, mover = table.a_legal_move(), table.mover
    await answered(await hub.command(mover, board.channel, "move", at=typed), patience)
    if not await until(lambda: table.board is not board and table.pad, patience):
        return False
    await _resume(table, table.channel, patience)
    asked = await answered(await hub.command(table.player, board.channel, "resign"), patience)
    if not (asked.replies and (confirm := asked.replies[0].tap_for("resigned"))):
        return False
    await hub.tap(table.player, asked.replies[0], confirm)
    summary = next(iter(table.room.messages.values()))
    return await until(lambda: not table.board and " beat " in summary.content, patience)


async def _resume(table, channel, patience):
    listing = await answered(await table.hub.command(table.player, channel, "games"), patience)
    if listing.replies and (tap := listing.replies[0].tap_for("resume")):
        asked = await table.hub.tap(table.player, listing.replies[0], tap)
        return await until(lambda: "is ready" in asked.said, patience)
    return False


async def _check_can_resume(bot, table, channel, case, findings):
    query = "SELECT id FROM games WHERE ? IN (x_id, o_id) AND ending IS NULL"
    if not (playing := bot.sql(query, table.player)):
        return
    # A call that is timing out holds its game's messages back until it does.
    patience = 3 * _BOTS_TIME_LIMIT
    works = await _resume(table, channel, patience) and await until(lambda: table.pad, patience)
    if not bot.sql(query, table.player):
        return  # A resignation that was held back has gone through.
    if not (works and claim_of(table.board)[0] == playing[0][0]):
        findings.note("stuck", f"{table.command} could not be resumed, after {case}")
    elif not await table.make_a_move(patience):
        findings.note("stuck", f"{table.command} took no move, after {case}")


async def _mishap(table, mishap, watch_seconds, findings):
    """It strikes between a move being tapped and being shown."""
    await table.reach_a_board()
    await answered((await table.tap_pad())[0])
    board, room = table.board, table.room

    async def strike(request, act):
        room.fault = None
        if mishap == "deleted board":
            del room.messages[board.id]
        elif mishap.startswith("deleted"):
            board.channel.deleted = True
            table.channel.deleted = mishap == "deleted channel"
        elif mishap == "shut out":
            room.permissions = 0
        else:
            board.channel.archived, board.channel.locked = True, mishap == "locked"
        raise ApiError(404, 10062)

    room.fault = strike
    await table.tap_pad()
    await asyncio.sleep(2)
    before = len(room.calls)
    await asyncio.sleep(watch_seconds)
    if len(room.calls) - before > _MOST_CALLS_WHILE_LEFT_ALONE:
        findings.note("endless_retries", f"{len(room.calls) - before} calls after {mishap}")
