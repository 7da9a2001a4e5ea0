"""Fills a database with one server's years of play."""

import random
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

from bot.features.league.model.periods import Period, Span
from bot.features.league.play.leaderboards import _ALL_TIME, _STREAK
from bot.game.model.ratings import for_puzzles
from bot.rules import FAMILIES
from bot.storage import schema
from tests.games import random_game

_VARIANTS = ("ultimate", "quantum3", "ultimate", "quantum5", "ultimate", "quantum8")
_RECORDS = 300
_DAYS = 10
"""Every member has played this many of the latest Dailies."""
_VETERANS_SHARE = 200
"""One game in this many is the veteran's."""
_FIRST_MEMBER = 10**17
_MERIT = "held_out * 10000 + taken * 100 - lost"


def fill(path, room, veteran_id, members, games):
    schema.migrate(path, schema.migrations())
    chance, today = random.Random(), datetime.now(UTC).date()
    ids = [veteran_id, *range(_FIRST_MEMBER, _FIRST_MEMBER + members - 1)]
    days = [today - timedelta(days=back) for back in range(1, _DAYS + 1)]
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        database.executemany(
            "INSERT INTO members VALUES (?, ?, ?, 0)",
            ((each, room.server_id, f"member{each % 10_000}") for each in ids),
        )
        _add_games(database, room, ids, days, games - len(days) * members, chance)
        _add_leagues(database, room.server_id, days)
        for family in FAMILIES:
            for server_id, rated in ((room.server_id, family), (0, for_puzzles(family))):
                database.execute(
                    "INSERT INTO ratings SELECT ?, ?, player_id, 1500 + random() % 500,"
                    " 90 + random() % 40, 40 FROM members",
                    (server_id, rated),
                )


def _add_games(database, room, ids, days, others, chance):
    seeds = (chance.getrandbits(32) for _ in range(_RECORDS))
    ends = [random_game(_VARIANTS[n % len(_VARIANTS)], seed)[-1] for n, seed in enumerate(seeds)]
    ends = [(each.variant, each.record, each.outcome.winner) for each in ends]
    now = time.time()

    def rows():
        for number in range(others):
            x_id = ids[0] if number % _VETERANS_SHARE == 0 else chance.choice(ids)
            at = now - 60 * (others - number)
            mode = ("match", chance.choice(ids[1:]), None, "day") if chance.random() < 0.3 else None
            kind, *rest = mode or ("practice", None, "medium", None)
            yield kind, x_id, *rest, None, at, *chance.choice(ends), None
        for day in reversed(days):
            for x_id in ids:
                end = chance.choice(ends[::2])
                yield (
                    "daily",
                    x_id,
                    None,
                    "medium",
                    None,
                    str(day),
                    now,
                    *end,
                    chance.randrange(150),
                )

    database.executemany(
        f"""
        INSERT INTO games (
            id, kind, x_id, o_id, level, pace, day, started_at, changed_at, name, record, winner,
            score, server_id, private, given_moves, revision, turn_revision, ending, replay_posted
        ) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?8, ?9, ?10, ?11, ?12,
            {room.server_id}, 0, 0, 1, 1, 'played-out', 0)""",
        ((f"{number:014x}", *row) for number, row in enumerate(rows())),
    )
    database.execute(
        "INSERT INTO boards SELECT id, '', server_id, rowid, NULL, ?, NULL, 0, rowid, 1, 0"
        " FROM games",
        (room.id,),
    )


def _add_leagues(database, server_id, days):
    database.executescript("""
        INSERT INTO attempts SELECT x_id, name, day, id, 'UTC' FROM games WHERE day NOT NULL;
        INSERT INTO entries
            (player_id, server_id, family, day, score, played_out, held_out, taken, lost)
        SELECT x_id, server_id, name, day, score, 1, rowid % 40, rowid % 5, rowid % 3
        FROM games WHERE day NOT NULL""")
    periods = {Period.holding(span, day) for span in Span for day in days}
    spans = [(each.key, each.first, each.last) for each in periods]
    for key, first, last in [*spans, *((key, days[-1], days[0]) for key in (_ALL_TIME, _STREAK))]:
        database.execute(
            f"""
            INSERT INTO totals SELECT *, {_MERIT} FROM (
                SELECT player_id, server_id, family, ?, sum(score), count(*), max(day),
                    sum(held_out) AS held_out, sum(taken) AS taken, sum(lost) AS lost
                FROM entries WHERE server_id = ? AND day BETWEEN ? AND ? GROUP BY player_id
            )""",
            (key, server_id, str(first), str(last)),
        )
