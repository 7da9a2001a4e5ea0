"""Deals with a tournament that is open in a restored backup, and may have ended since."""

from dataclasses import replace

from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.model.tournament import Repeat, Stage, Tournament, TournamentJob
from bot.features.tournaments.play import scheduling
from bot.features.tournaments.play.queueing import enqueue, enqueue_changes
from bot.features.tournaments.store import tournaments as store
from bot.game import round
from bot.game.services import Services
from bot.game.store import games as stored_games
from bot.storage import jobs
from bot.storage.database import Reader, Transaction


async def hold_open_ones(services: Services, sql: Transaction) -> None:
    for tournament in await store.every_open(sql):
        await enqueue(sql, TournamentJob.AFTER_RESTORE, tournament, services.now())


async def is_held(services: Services, tournament_id: str, sql: Reader | None = None) -> bool:
    return await jobs.exists(sql or services.db.reader, TournamentJob.AFTER_RESTORE, tournament_id)


async def resume(services: Services, tournament: Tournament) -> None:
    async with services.db.transaction() as sql:
        await jobs.cancel(sql, TournamentJob.AFTER_RESTORE, tournament.id)
        await enqueue_changes(sql, tournament, services.now())


async def close_quietly(services: Services, tournament: Tournament, *, was_cancelled: bool) -> None:
    """Its messages have the true result, and the backup's table must crown nobody else."""
    async with services.db.transaction() as sql:
        if not was_cancelled:
            await scheduling.hand_on(services, sql, replace(tournament, has_begun=False))
        await store.change(sql, tournament.id, stage=Stage.CANCELLED, repeat=Repeat.NEVER)
        await jobs.cancel(sql, TournamentJob.STANDINGS, tournament.id)
    for game in await stored_games.open_matches_in(services.db.reader, tournament.server_id):
        if isinstance(game, Pairing) and game.tournament_id == tournament.id:
            await round.abort(services, game)
