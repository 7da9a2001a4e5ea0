"""Counts a game's result in its tournament, which frees its players."""

from bot.features.tournaments import store
from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.model.tournament import Stage, Tournament
from bot.features.tournaments.play.tournaments import enqueue_changes
from bot.game.model.game import Ending, Game
from bot.game.services import Services
from bot.storage.database import Reader, Transaction


async def record_ending(services: Services, sql: Transaction, game: Game) -> None:
    if not isinstance(game, Pairing):
        return
    tournament = await store.latest_in(sql, game.server_id)
    if tournament is None or tournament.stage is not Stage.OPEN:
        return
    if tournament.id == game.tournament_id:  # If not, its own was cancelled.
        scores = await _scores(sql, game)
        for player in game.people:
            await store.count_result(sql, game, player.id, scores)
        for player in game.to_be_paused:
            await store.withdraw(sql, tournament.id, player.id, keep=True)
    await enqueue_changes(sql, tournament, game.changed_at)


async def report(services: Services, game: Pairing) -> tuple[Tournament, bool]:
    """Return a finished game's tournament, and False if its win or draw earned no points."""
    tournament = await store.get(services.db.reader, game.tournament_id)
    assert tournament
    return tournament, await _scores(services.db.reader, game)


async def _scores(sql: Reader, game: Pairing) -> bool:
    """Two friends must gain nothing by ending their games at once, again and again."""
    if game.is_early_forfeit:
        earlier = await store.earlier_forfeits(sql, game)
        return not any(isinstance(each, Pairing) and each.is_early for each in earlier)
    return not (game.is_early and game.ending is Ending.AGREED)
