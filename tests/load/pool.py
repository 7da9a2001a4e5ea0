"""Times the pairing of one member, among few who wait and among many."""

import random
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from bot.features.matches.model.challenge import ChallengeJob, Wait
from bot.features.matches.model.match import Terms
from bot.features.matches.play import challenges, pool
from bot.game.model.clock import Pace
from bot.game.model.location import Location
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.storage.database import Database
from bot.storage.jobs import Job, Lane
from tests.load.bench import NONE, Target

TARGETS = {"pairing_ratio": Target(most=2), "unpaired": NONE}
_TERMS = Terms("ultimate", Pace.DAY)
_PAIRINGS = 200


async def run():
    (few_ms, missed), (many_ms, also_missed) = await _time(100), await _time(10_000)
    return {
        "pairing_ms_among_100": round(few_ms, 2),
        "pairing_ms_among_10000": round(many_ms, 2),
        "pairing_ratio": round(many_ms / few_ms, 2),
        "unpaired": missed + also_missed,
    }


async def _time(waiting):
    """From a newcomer's command to their game. Whoever they take is replaced."""
    chance, ids, times = random.Random(0), iter(range(1, 10**6)), []

    async def join():
        number, now = next(ids), services.now()
        wait = Wait(chance.gauss(1500, 200), None, False, now)
        here, player = Location(number % 50 + 1, number), Player(number, "")
        own, _ = await challenges.offer(services, here, player, None, _TERMS, None, wait=wait)
        await challenges.record_posting(services, own, number)
        return own

    with tempfile.TemporaryDirectory() as folder:
        services = Services(Database(Path(folder) / "pool.db"), lambda: datetime.now(UTC))
        await services.open()
        for _ in range(waiting):
            await join()
        for _ in range(_PAIRINGS):
            began, own = time.perf_counter(), await join()
            await pool.other_terms(services, own)
            job = Job(
                0, ChallengeJob.LOOK, Lane.PAIRINGS, 0, own.id, pool.WIDEST, own.created_at, 1
            )
            await pool.look(services, job)
            times.append(1000 * (time.perf_counter() - began))
            await join()
        games = await services.db.reader.value("SELECT count(*) FROM games")
        await services.close()
    return median(times), _PAIRINGS - games
