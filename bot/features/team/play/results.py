"""Works out who agreed with master in a finished game, and what a server's teams have done."""

from datetime import timedelta

from bot.features.team import store
from bot.features.team.model import TeamGame, TeamJob, TeamRecord, Voter
from bot.game import games, gate
from bot.game.model.game import Game
from bot.game.model.refusals import Refusal
from bot.game.services import Services
from bot.rules import history
from bot.rules.levels import Level
from bot.storage import jobs
from bot.storage.database import Transaction
from bot.storage.jobs import Job

JUDGING_MS = 100
"""Master thinks this long about each round."""
_WHILE_GUARDED = timedelta(minutes=30)
_THE_JUDGE = -4
"""This stands for a member's id, so that all judging gets one member's share of the thinking."""


async def record_ending(services: Services, sql: Transaction, game: Game) -> None:
    """A game with no result is not judged, or ending one would be a way to ask the engine."""
    if isinstance(game, TeamGame) and game.ending and game.ending.has_result:
        await jobs.enqueue(sql, TeamJob.JUDGE, game.server_id, game.id, game.changed_at)


async def judge(services: Services, job: Job) -> None:
    """Judge one round. The job then waits its turn for the next, and at last has them shown."""
    game = await games.find(services, job.subject)
    if not isinstance(game, TeamGame):
        return
    if rounds := await store.unjudged_rounds(services.db.reader, game):
        position = [*history(game.position)][rounds[0]]
        try:
            await gate.require_fair(services, position, _THE_JUDGE)
        except Refusal:  # Being told whose vote was best would help in a game that counts.
            async with services.db.transaction() as sql:
                later = services.now() + _WHILE_GUARDED
                await jobs.enqueue(sql, TeamJob.JUDGE, game.server_id, game.id, later)
            return
        async with services.background_search:
            appraisal, _ = await services.workers.appraise(position, JUDGING_MS, _THE_JUDGE)
    async with services.db.transaction() as sql:
        if rounds:
            await store.judge(sql, game, rounds[0], appraisal.best)
            await jobs.advance(sql, job, rounds[0], services.now())
        else:
            await jobs.enqueue(sql, TeamJob.TALLY, game.server_id, game.id, services.now())


async def voters(services: Services, game: TeamGame) -> list[Voter]:
    return await store.voters(services.db.reader, game)


async def highest_beaten(services: Services, server_id: int, family: str) -> Level | None:
    beaten = await store.levels_beaten(services.db.reader, server_id, family)
    return max(beaten, key=list(Level).index, default=None)


async def record_of(services: Services, server_id: int | None, player_id: int) -> TeamRecord:
    return await store.record_of(services.db.reader, server_id, player_id)
