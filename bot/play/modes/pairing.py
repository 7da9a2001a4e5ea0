"""A tournament's match: its ending is counted there, and frees its players."""

from bot.model.modes import Pairing
from bot.model.tournament import Stage
from bot.play.modes.mode_play import ModePlay
from bot.play.tournaments import expect_changes
from bot.store import tournaments
from bot.store.database import Transaction


class PairingPlay(ModePlay[Pairing]):
    async def record_ending(self, sql: Transaction) -> None:
        game = self.game
        tournament = await tournaments.latest_in(sql, game.server_id)
        if tournament is None or tournament.stage is not Stage.OPEN:
            return
        if tournament.id == game.tournament_id:  # If not, its own was cancelled.
            for player in game.people:
                await tournaments.count_result(sql, game, player.id)
            for player in game.absent:
                await tournaments.withdraw(sql, tournament.id, player.id, keep=True)
        await expect_changes(sql, tournament, game.changed_at)
