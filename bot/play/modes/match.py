"""A match: its ending changes the players' ratings."""

from bot.model.modes import Match
from bot.model.ratings import NEWCOMER, RatingChange, after_game
from bot.play.modes.mode_play import ModePlay
from bot.store import ratings
from bot.store.database import Transaction


class MatchPlay(ModePlay[Match]):
    async def record_ending(self, sql: Transaction) -> None:
        game = self.game
        if not (game.rated and game.ending and game.ending.has_result):
            return
        x, o = [
            await ratings.get(sql, game.server_id, game.position.family, player.id) or NEWCOMER
            for player in game.people
        ]
        rated = after_game(x, o, game.winner)
        for player, before, after in zip(game.people, (x, o), rated, strict=True):
            await ratings.save(sql, game, player.id, before, after)

    async def aftermath(self, server_id: int) -> dict[int, RatingChange]:
        return await ratings.changes_in(self.services.db.reader, self.game.id)
