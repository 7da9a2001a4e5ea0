"""A tournament's match: its ending is counted there, and frees its players."""

from bot.model.game import Ending
from bot.model.modes import Pairing
from bot.model.tournament import PairingReport, Stage
from bot.play.modes.mode_play import ModePlay
from bot.play.tournaments import enqueue_changes
from bot.store import tournaments
from bot.store.database import Reader, Transaction


class PairingPlay(ModePlay[Pairing]):
    async def record_ending(self, sql: Transaction) -> None:
        game = self.game
        tournament = await tournaments.latest_in(sql, game.server_id)
        if tournament is None or tournament.stage is not Stage.OPEN:
            return
        if tournament.id == game.tournament_id:  # If not, its own was cancelled.
            scores = await self._scores(sql)
            for player in game.people:
                await tournaments.count_result(sql, game, player.id, scores)
            for player in game.to_be_paused:
                await tournaments.withdraw(sql, tournament.id, player.id, keep=True)
        await enqueue_changes(sql, tournament, game.changed_at)

    async def aftermath(self, server_id: int) -> PairingReport:
        sql = self.services.db.reader
        tournament = await tournaments.get(sql, self.game.tournament_id)
        assert tournament
        return PairingReport(tournament, await self._scores(sql), self.services.now())

    async def _scores(self, sql: Reader) -> bool:
        """Two friends must gain nothing by ending their games at once, again and again."""
        if self.game.is_early_forfeit:
            earlier = await tournaments.earlier_forfeits(sql, self.game)
            return not any(isinstance(each, Pairing) and each.is_early for each in earlier)
        return not (self.game.is_early and self.game.ending is Ending.AGREED)
