"""One outage, among games at every point that it could catch them, and all that must follow."""

import asyncio
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from aiohttp import web

from tests.faults.audit import audit, catches_up
from tests.faults.referee import TURN_SECONDS, Referee
from tests.faults.witness import Witness
from tests.loopback import clocks
from tests.loopback.hub import until
from tests.loopback.model import ApiError
from tests.loopback.places import Place
from tests.loopback.table import deadline_on

_LAST_CALL = TURN_SECONDS / 5
_NEAR_SECONDS, _SECONDS_FOR_A_SHARD = 10, 6
_PATIENCE = 60
_SECONDS_TO_CATCH_UP = 150
"""Past the longest pause between the bot's retries."""
_SECONDS_TO_FORFEIT = 30
_MOST_SECONDS_BEHIND = 30
"""A board need not be redrawn to add a few seconds to its deadline."""


class Stage:
    def __init__(self, bot, findings, outage, *, real_turns):
        """Without `real_turns`, every deadline is brought near, so that the outage can be short."""
        self.bot, self.hub, self.findings = bot, bot.hub, findings
        self.outage, self.real_turns = outage, real_turns
        self.server_id, self.tables = self.hub.new_server_id(outage.shards - 1), []
        self.waiting = [self._match(f"waiting at {game}", game) for game in ("ultimate", "quantum")]
        self.idle, self.keen = self._match("idle"), self._match("tapping throughout")
        self.moving, self.resigning = self._match("moving"), self._match("resigning", "quantum")
        self.solo = self._table("moving against the computer", "ultimate", level="hard")
        self._table("waiting against the computer", "quantum", level="easy")
        self._table("Daily", "daily")
        foreign = self.hub.new_server_id(outage.shards - 1)
        self._match("waiting in a foreign server", server_id=foreign, place=Place.FOREIGN_SERVER)
        if outage.spares_others:
            elsewhere = self.hub.new_server_id(0)
            self.idle_bystander = self._match("idle bystander", server_id=elsewhere)
            self.keen_bystander = self._match("playing bystander", server_id=elsewhere)
        self.announcements = self.hub.add_room(self.server_id)
        # Midday there, so that no date turns during the run.
        self.zone = ZoneInfo(f"Etc/GMT{datetime.now(UTC).hour - 12:+}")
        self.referee = Referee(bot, self.tables, findings)

    def _match(self, role, game="ultimate", **where):
        return self._table(role, "challenge", game=game, pace="live", **where)

    def _table(self, role, command, server_id=None, **options):
        table = Witness(self.hub, command, server_id=server_id or self.server_id, **options)
        table.label = f"{self.outage.name}, {role}"
        self.tables.append(table)
        return table

    async def run(self, start):
        self.bot.set_clock(0)
        await start(self.bot)
        if not all(await asyncio.gather(*map(self._open_game, self.tables))):
            self.findings.note("stuck", f"{self.outage.name}: a game failed before the outage")
            return
        self._bring_deadlines_near()
        watching = asyncio.create_task(self.referee.watch())
        try:
            await self._suffer()
            await self._recover()
        finally:
            if not watching.cancel():
                watching.result()
        self.referee.judge()
        audit(self.bot, self.tables, self.findings)
        self.findings.tried["outages"] += 1

    async def _open_game(self, table):
        """Both sides move, so that a loss on time would be rated."""
        return (
            await table.reach_a_board(_PATIENCE)
            and all([await table.make_a_move(_PATIENCE) for _ in range(2)])
            and await until(lambda: table.pad, _PATIENCE)
            and await catches_up(self.bot, table, self.findings, _PATIENCE)
            and await until(lambda: not self._is_owed_a_board(table), _PATIENCE, every=0.2)
        )

    def _is_owed_a_board(self, table):
        query = "SELECT 1 FROM jobs WHERE kind = 'board' AND subject = ?"
        return self.bot.sql(query, self._stored(table, "id"))

    def _bring_deadlines_near(self):
        """A Daily's deadline and an announcement fall within every outage.

        The bot caches nothing, and sweeps again before the nearest of them.
        """
        now = datetime.now(UTC)
        near = _NEAR_SECONDS + _SECONDS_FOR_A_SHARD * (self.outage.shards - 1)
        soon = now.timestamp() + (_LAST_CALL if self.real_turns else near)
        with closing(sqlite3.connect(self.bot.database)) as database, database:
            clocks.set_deadlines(database, soon, "kind = 'daily'" if self.real_turns else "1")
            database.execute(
                """REPLACE INTO servers
                (server_id, zone, threads, announce_channel_id, announce_hour)
                VALUES (?, ?, 1, ?, 9)""",
                (self.server_id, self.zone.key, self.announcements.id),
            )
            database.execute(
                """REPLACE INTO jobs (kind, subject, lane, server_id, owed_from, due_at)
                VALUES ('morning', ?1, 'timers', ?1, ?2, ?2)""",
                (self.server_id, soon),
            )
        self.referee.read_clocks()
        for table in self.tables:
            for turn in table.turns.values():
                turn.deadline = turn.deadline and self._deadline(table)

    def _deadline(self, table):
        return clocks.deadlines(self.bot, by="home_id")[table.room.id]

    def _stored(self, table, column):
        return self.bot.sql(
            f"SELECT {column} FROM games JOIN boards ON game_id = id WHERE home_id = ?",
            table.room.id,
        )[0][0]

    async def _suffer(self):
        stopped = "SELECT 1 FROM games WHERE stopped_at IS NOT NULL"
        await until(lambda: not self.bot.sql(stopped), _PATIENCE, every=0.2)
        last_deadline = max(self._deadline(table) or 0 for table in self.waiting)
        overrun = _SECONDS_TO_FORFEIT if self.real_turns else 5
        async with self._caught_in_flight() as release:
            # A slow machine may be past the deadlines already, and must still get an outage.
            seconds = min(max(last_deadline - time.time(), 0) + overrun, self.outage.most_seconds)
            process = self.bot.process
            async with self.outage.during(self.bot, self.server_id, seconds):
                release()
                await asyncio.gather(
                    asyncio.sleep(seconds),
                    self._tap_during_the_outage(),
                    self._check_bystanders(restarted=self.bot.process is not process),
                )
                self.ended_at = time.time()

    @asynccontextmanager
    async def _caught_in_flight(self):
        """Two moves and a resignation are stored, and the outage comes before any is shown."""
        hub, struck = self.hub, asyncio.Event()
        caught = [table for table in (self.moving, self.solo, self.resigning) if table.pad]
        before = {table: self._stored(table, "revision") for table in caught}

        async def hold(request, act):
            await struck.wait()
            if request.path.endswith("/callback"):
                raise ApiError(404, 10062)
            return web.Response(status=503)

        async def act(table):
            player, channel = table.mover, table.board.channel
            if table is self.resigning:
                asked = await hub.command(player, channel, "resign")
                await until(lambda: asked.said, _PATIENCE)
                table.room.fault = hold
                question = asked.replies[-1]
                hub.let_lapse(await hub.tap(player, question, question.tap_for("resigned")))
            else:
                table.room.fault = hold
                hub.let_lapse(await hub.command(player, channel, "move", at=table.a_legal_move()))
            if not await until(lambda: self._stored(table, "revision") > before[table], _PATIENCE):
                self.findings.note("stuck", f"{table.label}: nothing was stored")

        def release():
            struck.set()
            for table in caught:
                table.room.fault = None

        await asyncio.gather(*map(act, caught))
        yield release

    async def _tap_during_the_outage(self):
        if self.outage.players_can_act:
            await self._check_takes_a_move(self.keen)
        elif self.keen.pad:
            await self.hub.command(
                self.keen.mover, self.keen.board.channel, "move", at=self.keen.a_legal_move()
            )

    async def _check_bystanders(self, *, restarted):
        """The outage lasts until they are done, so a clock that it stopped never runs out."""
        if self.outage.spares_others:
            await self._check_takes_a_move(self.keen_bystander)
            await self._check_loses_on_time(self.idle_bystander, _LAST_CALL * restarted)

    async def _check_takes_a_move(self, table):
        await until(lambda: table.pad or self._stored(table, "ending"), _PATIENCE, every=0.2)
        if self._stored(table, "ending"):
            return  # The referee has judged that.
        if not await table.make_a_move(_PATIENCE) and not self._stored(table, "ending"):
            self.findings.note("stuck", f"{table.label}: no move was taken")

    async def _check_loses_on_time(self, table, extra_seconds=0):
        left = (self._deadline(table) or 0) - time.time()
        patience = min(max(left, 0), TURN_SECONDS) + _SECONDS_TO_FORFEIT + extra_seconds
        await until(lambda: self._stored(table, "ending"), patience, every=0.2)
        if (ending := self._stored(table, "ending")) != "timed-out":
            self.findings.note("stuck", f"{table.label}: no loss on time, but {ending}")
        await catches_up(self.bot, table, self.findings, _PATIENCE)

    async def _recover(self):
        await asyncio.gather(self._check_announced_once(), *map(self._check_is_right, self.tables))
        if not self.outage.players_can_act:
            await asyncio.gather(*map(self._check_called_back, self.waiting))
        going_on = [table for table in self.tables if table is not self.idle]
        await asyncio.gather(*map(self._check_takes_a_move, going_on))
        if self.real_turns:
            await self._check_loses_on_time(self.idle)
        for table in self.tables:
            await catches_up(self.bot, table, self.findings, _PATIENCE)
        await self._check_announced_once(patience=0)

    async def _check_is_right(self, table):
        if not await catches_up(self.bot, table, self.findings, _SECONDS_TO_CATCH_UP):
            return
        if table.command != "challenge" or not table.room.place.has_bot:
            return  # With no token, a clock rightly waits for the next tap.
        mended = await until(lambda: not self._clock_fault(table), _SECONDS_TO_CATCH_UP, every=0.2)
        if not mended and (fault := self._clock_fault(table)):
            self.findings.note("stuck", f"{table.label}: {fault}")

    def _clock_fault(self, table):
        if not (deadline := self._deadline(table)):
            return None
        now = time.time()
        if self._stored(table, "stopped_at") or not now < deadline <= now + TURN_SECONDS + 1:
            return f"its clock is stopped or wrong, with {deadline - now:.0f} s left"
        shown = table.board and deadline_on(table.board)
        if not shown or not -2 <= deadline - shown <= _MOST_SECONDS_BEHIND:
            return f"its deadline is {deadline:.0f}, and its board says {shown}"
        return None

    async def _check_called_back(self, table):
        """The deadline that they were shown has passed, so they will have stopped watching."""
        if not table.board:
            return
        player = table.mover

        def pings():
            return sum(at > self.ended_at and who == player for at, who in table.pings)

        await until(pings, _PATIENCE)
        await asyncio.sleep(2)  # For a second one.
        if pings() != 1:
            kind = "sent_twice" if pings() else "misbehaved"
            self.findings.note(kind, f"{table.label}: called back with {pings()} pings")
        left = (self._deadline(table) or float("inf")) - self.ended_at
        if left < _LAST_CALL - 1:
            self.findings.note("misbehaved", f"{table.label}: given only {left:.0f} s to come back")

    async def _check_announced_once(self, patience=_SECONDS_TO_CATCH_UP):
        today = datetime.now(self.zone).date().isoformat()

        def posts():
            return sum(today in "".join(m.taps) for m in self.announcements.messages.values())

        await until(posts, patience, every=0.2)
        if posts() != 1:
            kind = "sent_twice" if posts() else "stuck"
            self.findings.note(kind, f"{self.outage.name}: today was announced {posts()} times")
        query = "SELECT due_at FROM jobs WHERE kind = 'morning' AND server_id = ?"
        if self.bot.sql(query, self.server_id)[0][0] > time.time() + 24 * 60 * 60:
            self.findings.note("stuck", f"{self.outage.name}: tomorrow will not be announced")
