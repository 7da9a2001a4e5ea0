"""Reads and sets games' clocks in a running bot's database."""

import sqlite3
import time
from contextlib import closing

from bot.game.model.clock import Allowance, Pace
from bot.game.model.days import DAY
from bot.game.model.outages import Outage, Outages
from bot.game.store import clocks, outages
from bot.storage.database import unstamp


def deadlines(bot, by="id"):
    """Each game's, with the time that the stored outages add to it, or None if it is over."""
    with closing(sqlite3.connect(bot.database)) as database:
        database.row_factory = sqlite3.Row
        database.execute("BEGIN")
        games = database.execute("SELECT * FROM games JOIN boards ON game_id = id").fetchall()
        stored = database.execute("SELECT * FROM outages").fetchall()
    known = Outages()
    for extent, since, until in stored:
        known.add(Outage(outages._read(extent), unstamp(since), unstamp(until)))

    def deadline(game):
        if clock := clocks.read(game):
            allowance = Pace(game["pace"]).allowance if game["pace"] else Allowance.of(7 * DAY)
            spells = known.spells(game["server_id"], clock.counted_to)
            return clock.after(spells, allowance, awaits_ping=False).deadline.timestamp()
        return None

    return {game[by]: deadline(game) for game in games}


def set_deadlines(database, moment, condition):
    """Those games have no warning, and are owed nothing for earlier outages."""
    database.execute(
        f"UPDATE games SET deadline = ?, counted_to = ?, warn_at = NULL WHERE {condition}",
        (moment, time.time()),
    )
    database.execute(
        f"""UPDATE jobs SET owed_from = ?1, due_at = ?1
        WHERE kind = 'clock' AND subject IN (SELECT id FROM games WHERE {condition})""",
        (moment,),
    )
