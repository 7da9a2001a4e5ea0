"""Every call to Discord failing in turn, and a game's place being taken from under it."""

import asyncio
import random
import time
from collections import Counter
from contextlib import suppress

from tests.faults.audit import audit, audit_messages, audit_moves, catches_up
from tests.faults.retries import falls_quiet
from tests.faults.witness import Witness
from tests.loopback.api import json_response
from tests.loopback.hub import until
from tests.loopback.launcher import AWAY
from tests.loopback.limits import Limited
from tests.loopback.model import ApiError
from tests.loopback.rest import resolve
from tests.loopback.table import answered, claim_of

_TROUBLE = ["429", "429 from a proxy", "500", "timeout", "timeout after acting"]
_DEAD_INTERACTION = [10062, 40060, 10015, 50027]
_TOO_OLD = 30046
_ERRORS = {
    "callback": [10062, 40060, 10008, 50083, 160005, 200000, *_TROUBLE],
    "webhook": [10015, 50027, 10003, 10008, 50083, 160005, 200000, *_TROUBLE],
    "channel": [10003, 10008, 50001, 50013, 50083, 160005, 200000, *_TROUBLE],
    "thread": [10003, 10008, 50001, 50013, 50024, 160006, 200001, *_TROUBLE],
}
_SCRIPTS = [
    ("ultimate", {"level": "hard"}),
    ("challenge", {"game": "ultimate", "side": "X", "pace": AWAY}),
    ("challenge", {"game": "ultimate", "side": "X", "talk": 4}),
]
_MISHAPS = ["deleted board", "deleted thread", "deleted channel", "archived", "locked", "shut out"]
_MOST_CASES_FOR_A_SCRIPT = 600
_BOTS_TIME_LIMIT = 10
_PATIENCE = 60
_CASES_A_SECOND = 2
"""Each makes about a dozen calls that count towards Discord's 50 a second."""


class FailingCall:
    """Fails a room's nth call on a route, since calls on different routes overtake each other.

    The same call goes on being refused, or gets 500 or the limit on old edits for a while.
    """

    def __init__(self, hub, route, number, error):
        self.hub, self.route, self.calls_to_go, self.error = hub, route, number, error
        self.call, self.until = None, 0
        self.has_struck = False

    async def __call__(self, request, act):
        call, now = (request.method, request.path), time.perf_counter()
        if resolve(self.hub, *call).route != self.route:
            return None
        self.calls_to_go -= 1
        if self.calls_to_go == 0:
            self.call, self.has_struck = call, True
            is_refusal = isinstance(self.error, int) and self.error != _TOO_OLD
            self.until = float("inf") if is_refusal else now + _BOTS_TIME_LIMIT
        elif call != self.call or now > self.until or self.error in set(_TROUBLE) - {"500"}:
            return None
        match self.error:
            case 30046:
                raise Limited("shared", 4, code=_TOO_OLD)
            case int(code):
                raise ApiError({1: 404, 5: 403}.get(code // 10_000, 400), code)
            case "429":
                raise Limited("shared", 1)
            case "429 from a proxy":
                return json_response({"retry_after": 1, "global": False}, 429)
            case "timeout after acting":
                with suppress(ApiError):
                    act()
        if self.error.startswith("timeout"):
            await asyncio.sleep(_BOTS_TIME_LIMIT + 1)
        return json_response({"code": 0, "message": "Internal Server Error"}, 500)


def lay_out(hub):
    """A table in a server of its own for every case, since the bot hears of them as it connects."""
    return [
        [Witness(hub, command, **options) for _ in range(_MOST_CASES_FOR_A_SCRIPT)]
        for command, options in _SCRIPTS
    ]


async def run(bot, findings, pools, seed, *, sample, quiet_seconds):
    """With `sample`, only that many of the failing calls."""
    cases = [case for pool in pools for case in await _rehearse(pool, findings)]
    cases = random.Random(seed).sample(cases, sample or len(cases))

    async def fail_one_call(table, route, number, error):
        table.label = f"{table.command} {table.options}, {route} {number}, {error}"
        fault = table.room.fault = FailingCall(bot.hub, route, number, error)
        await _script(table, lambda: 4 if fault.has_struck else _PATIENCE)
        await falls_quiet(table, findings, quiet_seconds)
        table.room.fault = None
        findings.tried["failed_calls"] += fault.has_struck
        if error in (*_TROUBLE, *_DEAD_INTERACTION, _TOO_OLD):
            await catches_up(bot, table, findings, _PATIENCE)
            audit_messages(bot, table, findings)
        await _check_can_resume(bot, table, findings)
        audit_moves(bot, table, findings)

    async def suffer(table, mishap):
        table.label = f"{table.command} {table.options}, {mishap}"
        await _strike_during_a_move(table, mishap)
        await falls_quiet(table, findings, quiet_seconds)
        findings.tried["mishaps"] += 1
        audit_messages(bot, table, findings)
        if mishap in ("deleted channel", "shut out"):
            table.move_to(bot.hub.add_room(table.room.server_id))
        await _check_can_resume(bot, table, findings)
        audit_moves(bot, table, findings)

    work = [(suffer, pool, mishap) for pool in pools for mishap in _MISHAPS]
    async with asyncio.TaskGroup() as group:
        for play, pool, *case in work + [(fail_one_call, *case) for case in cases]:
            group.create_task(play(pool.pop(), *case))
            await asyncio.sleep(1 / _CASES_A_SECOND)
    audit(bot, [], findings)


async def _rehearse(pool, findings):
    """Each call that the script makes, with each error that it could get."""
    table = pool.pop()
    if not await _script(table, lambda: _PATIENCE):
        findings.note("misbehaved", f"the {table.command} script failed with no fault")
    made = Counter((call.kind, call.route) for call in table.room.calls)
    return [
        (pool, route, number + 1, error)
        for (kind, route), count in sorted(made.items())
        for number in range(count)
        for error in _ERRORS[kind] + [_TOO_OLD] * route.startswith("PATCH")
    ]


async def _script(table, patience):
    """Makes each kind of call: start, tap, type, show again, resume and resign.

    It gives up soon after a call has failed, so `patience` is asked afresh as it waits.
    """
    hub = table.hub

    async def within_patience(step):
        task, began = asyncio.ensure_future(step), time.perf_counter()
        await until(lambda: task.done() or time.perf_counter() > began + patience(), _PATIENCE)
        return None if task.cancel() else task.result()

    async def move_by_typing():
        await until(lambda: table.pad, _PATIENCE)
        board = table.board
        if not board:
            return False
        await hub.command(table.mover, board.channel, "move", at=table.a_legal_move())
        return await until(lambda: table.board is not board and table.pad, _PATIENCE)

    async def resign():
        asked = await hub.command(table.player, table.board.channel, "resign")
        if not (confirm := await _offered(asked, "resigned")):
            return False
        await hub.tap(table.player, *confirm)
        summary = next(iter(table.room.messages.values()))
        return await until(lambda: not table.board and " beat " in summary.content, _PATIENCE)

    for step in (table.reach_a_board, table.make_a_move, move_by_typing):
        if not await within_patience(step()):
            return False
    await within_patience(_resume(table))
    return await within_patience(until(lambda: table.board)) and await within_patience(resign())


async def _offered(asked, action):
    """The reply that has this button, and the button."""

    await until(lambda: asked.said, _PATIENCE)
    return next(((reply, tap) for reply in asked.replies if (tap := reply.tap_for(action))), None)


async def _resume(table):
    listing = await table.hub.command(table.player, table.channel, "games")
    if not (resume := await _offered(listing, "resume")):
        return False
    asked = await table.hub.tap(table.player, *resume)
    return await until(lambda: "is ready" in asked.said, _PATIENCE)


async def _check_can_resume(bot, table, findings):
    query = "SELECT id FROM games WHERE ? IN (x_id, o_id) AND ending IS NULL"
    if not (playing := bot.sql(query, table.player)):
        return
    works = await _resume(table) and await until(lambda: table.pad, _PATIENCE)
    if not (works and claim_of(table.board)[0] == playing[0][0]):
        findings.note("stuck", f"{table.label}: it could not be resumed")
    elif not await table.make_a_move(_PATIENCE):
        findings.note("stuck", f"{table.label}: it took no move")


async def _strike_during_a_move(table, mishap):
    """Between the move being tapped and being shown."""
    await table.reach_a_board(_PATIENCE)
    board, room, first_pad = table.board, table.room, table.pad
    await answered((await table.tap_pad())[0], _PATIENCE)
    await until(lambda: table.pad != first_pad, _PATIENCE)

    async def strike(request, act):
        if not request.path.endswith("/callback"):
            return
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
    table.hub.let_lapse((await table.tap_pad())[0])
    await until(lambda: room.fault is None, _PATIENCE)
