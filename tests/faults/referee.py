"""Judges every loss on time by Discord's own record of when its player could have moved."""

import asyncio
import time
from collections import Counter

from bot.game.model.clock import Pace
from tests.faults.witness import QUIET_SECONDS
from tests.loopback import clocks

TURN_SECONDS = Pace.LIVE.allowance.whole.total_seconds()
_SLACK_SHARE, _MOST_SLACK_SECONDS = 1 / 20, 15
"""A clock starts a moment before its board is shown."""


class Referee:
    def __init__(self, bot, tables, findings):
        self.bot, self.tables, self.findings = bot, tables, findings
        self._readings = {}
        self._skipped = Counter()
        self._judged = set()

    def read_clocks(self):
        """Take the time that each game has left from the database, while nobody is moving."""
        now = time.time()
        for game_id, deadline in clocks.deadlines(self.bot).items():
            self._readings[game_id] = now, deadline and deadline - now

    def bring_forward(self, table, game_id, seconds):
        """Its deadline has been moved in the database, as if that time had been played."""
        turn = table.turns[game_id]
        self._skipped[game_id, turn.revision] += seconds
        turn.deadline -= seconds

    async def watch(self):
        while True:
            self.judge()
            await asyncio.sleep(0.5)

    def judge(self):
        query = """
            SELECT id, revision, ending, changed_at FROM games
            WHERE ending IN ('timed-out', 'expired', 'aborted')"""
        for game_id, revision, ending, changed_at in self.bot.sql(query):
            if game_id in self._judged:
                continue
            self._judged.add(game_id)
            self.findings.tried["losses_on_time_judged"] += 1
            table = next(table for table in self.tables if game_id in table.turns)
            # The bot's clock may be wrong.
            if wrong := self._wrong(table, game_id, revision, min(changed_at, time.time())):
                self.findings.note("unfair", f"{table.label}: {ending}, {wrong}")

    def _wrong(self, table, game_id, revision, lost_at):
        if table.latest_playable[game_id] != revision - 1:
            return "in a turn that was never shown"
        turn = table.turns[game_id]
        skipped = self._skipped[game_id, turn.revision]
        untold_seconds = max(turn.idle_seconds, lost_at - turn.shown_at + skipped)
        if not turn.is_told and untold_seconds > QUIET_SECONDS + _MOST_SLACK_SECONDS:
            return "in a turn that its player had left the board for, and was not told of"
        since, allowed = self._readings.get(game_id, (0, None))
        if turn.shown_at > since:
            since, allowed = turn.shown_at, TURN_SECONDS
        had = skipped + table.hub.seconds_reachable(table.room.server_id, since, lost_at)
        if had < allowed - min(allowed * _SLACK_SHARE, _MOST_SLACK_SECONDS):
            return f"able to move for {had:.0f} s of {allowed:.0f}"
        return None
