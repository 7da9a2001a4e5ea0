"""Counts a game's result in its tournament, and says what came of it."""

from bot.features.tournaments.model.pairing import LeagueGame, Pairing
from bot.features.tournaments.model.tournament import (
    Tournament,
    TournamentJob,
)
from bot.features.tournaments.play import arenas, leagues, views
from bot.features.tournaments.play.queueing import enqueue, enqueue_changes
from bot.features.tournaments.store import round_robins
from bot.features.tournaments.store import tournaments as store
from bot.game.model.game import Game
from bot.game.services import Services
from bot.storage.database import Transaction


async def record_ending(services: Services, sql: Transaction, game: Game) -> None:
    if not isinstance(game, Pairing):
        return
    for tournament in await store.open_in(sql, game.server_id):
        if tournament.id == game.tournament_id:
            if isinstance(game, LeagueGame):
                await leagues.count(sql, tournament, game)
            else:
                await arenas.count(sql, tournament, game)
            await enqueue_changes(sql, tournament, game.changed_at)
        elif tournament.has_begun and not tournament.is_league:  # Its players may be free now.
            await enqueue(sql, TournamentJob.PAIRING, tournament, game.changed_at)


async def report(services: Services, game: Pairing) -> tuple[Tournament, bool]:
    """Return a finished game's tournament, and False if its win or draw earned no points."""
    sql, tournament = services.db.reader, await views.load(services, game.tournament_id)
    if tournament.is_league:
        return tournament, await round_robins.has_result_of(sql, tournament.id, game.id)
    return tournament, await arenas.scores(sql, game)
