"""How long a large database of the last release takes to upgrade."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage import schema
from tests.games import random_game
from tests.load.bench import NONE, Target

TARGETS = {"upgrade_s": Target(most=60), "games_lost": NONE, "clocks_without_a_job": NONE}
_RELEASED = Path(__file__).parents[1] / "released" / "schema-6.sqlite"
_VARIANTS = ("ultimate", "quantum3", "ultimate", "quantum5", "ultimate", "quantum8")
_RECORDS = 600


def run(games):
    """A tenth of the games are open matches, each half played."""
    with TemporaryDirectory() as folder:
        path = Path(shutil.copy(_RELEASED, folder))
        with closing(sqlite3.connect(path)) as database, database:
            _add_copies(database, games // 10, "ending IS NULL")
            _add_copies(database, games - games // 10, "ending NOT NULL")
            before = _count(database, "games")
        began = time.perf_counter()
        schema.migrate(path, schema.migrations())
        seconds = time.perf_counter() - began
        with closing(sqlite3.connect(path)) as database:
            clocks = _count(database, "games WHERE deadline NOT NULL")
            return {
                "games": before,
                "upgrade_s": round(seconds, 1),
                "games_lost": before - _count(database, "games"),
                "clocks_without_a_job": clocks - _count(database, "jobs WHERE kind = 'clock'"),
            }


def _add_copies(database, count, condition):
    cursor = database.execute(f"SELECT * FROM games WHERE kind = 'match' AND {condition}")
    original = dict(zip((each[0] for each in cursor.description), cursor.fetchone(), strict=True))
    cursor.close()
    played = [random_game(_VARIANTS[seed % len(_VARIANTS)], seed) for seed in range(_RECORDS)]
    records = [positions[len(positions) // 2].record for positions in played]
    copies = (
        original
        | {"id": f"{original['id']}-{number}", "record": records[number % _RECORDS]}
        | {"x_id": number + 1, "o_id": number + 2}
        for number in range(count)
    )
    database.executemany(f"INSERT INTO games VALUES (:{', :'.join(original)})", copies)


def _count(database, rows):
    return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]
