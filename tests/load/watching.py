"""Live matches that nobody moves in, whose reminders and deadlines show how the bot keeps time."""

import asyncio
import time
from collections import defaultdict
from math import inf

from bot.game.model.clock import Pace
from tests.loopback import clocks

_LAST_CALL = Pace.LIVE.allowance.last_warning.total_seconds()


class IdleMatches:
    def __init__(self, bot, tables):
        self.bot, self.tables = bot, tables
        self.reminded_at, self.first_deadlines = defaultdict(list), {}
        for table in tables:
            table.room.on_shown = self._see

    async def read_clocks(self):
        """Once they run. The bot gives back the time that it took to start."""
        await asyncio.sleep(1)  # For the sweep that stores the end of that outage.
        self.first_deadlines = self.deadlines()
        self.warn_at = {room: at - _LAST_CALL for room, at in self.first_deadlines.items()}

    def deadlines(self):
        by_room = clocks.deadlines(self.bot, by="home_id")
        return {table.room: by_room[table.room.id] for table in self.tables}

    def stopped(self):
        stopped = self.bot.sql(
            "SELECT home_id FROM games JOIN boards ON game_id = id WHERE stopped_at NOT NULL"
        )
        return {table.room for table in self.tables if (table.room.id,) in stopped}

    def lateness(self, tables):
        """Of each one's reminder. One that has not come is as late as it is by now."""
        return [
            min(self.reminded_at[table.room], default=time.time()) - self.warn_at[table.room]
            for table in tables
        ]

    def _see(self, message):
        room, now = message.channel.room, time.time()
        # A long run outlasts the clocks, and the result of a timeout pings too.
        if message.pinged and not message.edits and now < self.first_deadlines.get(room, inf):
            self.reminded_at[room].append(now)
