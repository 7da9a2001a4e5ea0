"""Matches where the bot has only tokens, and loses them: they die, or the process does."""

import asyncio
import sqlite3
import time
from contextlib import closing

from tests.faults.audit import audit, catches_up
from tests.faults.referee import TURN_SECONDS, Referee
from tests.faults.witness import QUIET_SECONDS, Witness
from tests.loopback.hub import until
from tests.loopback.places import TOKENS_ONLY
from tests.loopback.table import answered

_PATIENCE = 60
_GONE_QUIET = QUIET_SECONDS + 20
_LAST_CALL, _OVERRUN = TURN_SECONDS / 5, 15


class Match:
    """One table's game, and the passing of its time."""

    def __init__(self, bot, findings, referee, table, *, real_turns):
        self.bot, self.findings, self.referee = bot, findings, referee
        self.table, self.real_turns = table, real_turns
        self._moved_at = 0

    def stored(self, column):
        query = f"SELECT {column} FROM games JOIN boards ON game_id = id WHERE home_id = ?"
        return self.bot.sql(query, self.table.room.id)[0][0]

    async def expect(self, probe, otherwise):
        if not await until(probe, _PATIENCE, every=0.2):
            raise Stuck(otherwise)

    async def begin(self):
        """Both sides move, so that running out of time would be a loss."""
        if not await self.table.reach_a_board(_PATIENCE):
            raise Stuck("it did not start")
        for _ in range(2):
            await self.move()

    async def move(self):
        self._moved_at = time.time()
        if not await self.table.make_a_move(_PATIENCE):
            raise Stuck("it took no move")
        owed = "SELECT 1 FROM jobs WHERE subject = ? AND kind = 'board'"
        await self.expect(lambda: not self.bot.sql(owed, self.stored("id")), "its board stays owed")

    async def reach_a_ping(self):
        """A player takes so long to move that their opponent has left the board."""
        await self.begin()
        await self.wait(_GONE_QUIET)
        await self.move()
        await self.expect_pings(1)

    async def expect_pings(self, count):
        """Of the player to move, once the bot has recorded them and their clock is running."""
        table, owed = self.table, "SELECT 1 FROM jobs WHERE subject = ? AND kind != 'clock'"

        def have_come():
            pings = sum(who == table.mover and at >= self._moved_at for at, who in table.pings)
            is_waiting = self.bot.sql(owed, self.stored("id")) or self.stored("stopped_at")
            return pings == count and not is_waiting

        await self.expect(have_come, f"its player did not get {count} pings")

    async def move_unseen(self):
        """It is stored, and Discord takes no answer to its tap."""
        table, before = self.table, self.stored("revision")
        while table.pad[0].split(":")[1] == "select":
            await answered((await table.tap_pad())[0], _PATIENCE)
        table.hub.revoke_tokens(table.room)
        table.hub.let_lapse((await table.tap_pad())[0])
        await self.expect(lambda: self.stored("revision") > before, "the move was not stored")

    async def wait(self, seconds):
        """Without real turns, all that the game is waiting for is brought that much nearer."""
        if self.real_turns:
            await asyncio.sleep(seconds)
            return
        game_id, room = self.stored("id"), self.table.room
        with closing(sqlite3.connect(self.bot.database)) as database, database:
            database.execute(
                """UPDATE games SET changed_at = changed_at - ?1, deadline = deadline - ?1,
                warn_at = warn_at - ?1, stopped_at = stopped_at - ?1 WHERE id = ?2""",
                (seconds, game_id),
            )
            database.execute(
                """UPDATE jobs SET owed_from = owed_from - ?1, due_at = due_at - ?1
                WHERE subject = ?2""",
                (seconds, game_id),
            )
        room.acted_at = {member: at - seconds for member, at in room.acted_at.items()}
        self.referee.bring_forward(self.table, game_id, seconds)

    async def outlast_the_turn(self):
        """Until it is lost, or its clock is seen to have stopped. The referee judges which."""
        await self.wait(TURN_SECONDS + _OVERRUN)
        await self.expect(
            lambda: self.stored("ending") or self.stored("stopped_at"), "its time never ran out"
        )

    async def goes_on(self):
        if self.stored("ending"):
            return  # The referee has judged that.
        if not await catches_up(self.bot, self.table, self.findings, _PATIENCE):
            return
        await self.move()
        await self.expect(
            lambda: not self.stored("stopped_at") and self.stored("deadline") > time.time(),
            "its clock did not start again",
        )


class Stuck(Exception):
    pass


async def token_dies_after_the_last_call(match, restart):
    """Which is no excuse."""
    await restart()
    await match.reach_a_ping()
    await match.wait(TURN_SECONDS - _LAST_CALL)
    await match.expect_pings(2)
    match.table.hub.revoke_tokens(match.table.room)
    await match.wait(_LAST_CALL)
    await match.expect(lambda: match.stored("ending") == "timed-out", "it was not lost on time")


async def token_dies_before_the_last_call(match, restart):
    await restart()
    await match.reach_a_ping()
    match.table.hub.revoke_tokens(match.table.room)
    await match.outlast_the_turn()
    await match.goes_on()


async def token_dies_before_the_ping(match, restart):
    await match.begin()
    await restart()
    await match.move()
    match.table.hub.revoke_tokens(match.table.room)
    await match.outlast_the_turn()
    await match.goes_on()


async def killed_before_the_ping(match, restart):
    await match.begin()
    await restart()
    await match.outlast_the_turn()
    await match.goes_on()


async def board_never_shown(match, restart):
    await match.begin()
    await restart()
    await match.move_unseen()
    await match.outlast_the_turn()
    await match.goes_on()


async def first_board_never_shown(match, restart):
    table = match.table
    await table.begin()
    await match.expect(lambda: table.challenge, "its challenge did not come")
    table.hub.let_lapse(await table.begin())
    started = "SELECT 1 FROM games JOIN boards ON game_id = id WHERE home_id = ?"
    await match.expect(lambda: match.bot.sql(started, table.room.id), "it did not start")
    await restart()
    await match.goes_on()


CASES = (
    token_dies_after_the_last_call,
    token_dies_before_the_last_call,
    token_dies_before_the_ping,
    killed_before_the_ping,
    board_never_shown,
    first_board_never_shown,
)


def lay_out(hub):
    return [
        (case, Witness(hub, "challenge", place=place, game="ultimate", pace="live"))
        for case in CASES
        for place in TOKENS_ONLY
    ]


async def run(bot, findings, layout, *, real_turns):
    bot.hub.seconds_to_answer = _PATIENCE  # Each case chooses which of its answers are lost.
    tables = [table for _, table in layout]
    referee = Referee(bot, tables, findings)
    yet_to_ask, restarted = set(tables), asyncio.Event()

    async def play_out(case, table):
        table.label = f"{case.__name__.replace('_', ' ')}, in {table.room.place.value}"
        match = Match(bot, findings, referee, table, real_turns=real_turns)

        async def restart():
            yet_to_ask.discard(table)
            await restarted.wait()

        try:
            await case(match, restart)
        except Stuck as fault:
            findings.note("stuck", f"{table.label}: {fault}")
        yet_to_ask.discard(table)
        findings.tried["lost_tokens"] += 1

    async with asyncio.TaskGroup() as group:
        for case, table in layout:
            group.create_task(play_out(case, table))
        await until(lambda: not yet_to_ask, float("inf"))
        await bot.kill()
        await bot.start()
        restarted.set()
    referee.judge()
    audit(bot, tables, findings)
