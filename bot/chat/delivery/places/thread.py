"""A game's own thread, which keeps a match's earlier boards as its record."""

from bot.chat.delivery.calls import Code, Undelivered
from bot.chat.delivery.places.channel import Channel
from bot.model.game import Game
from bot.text.board import retired


class Thread(Channel):
    @staticmethod
    def holds(game: Game) -> bool:
        return game.location.has_thread

    @property
    def _keeps_boards(self) -> bool:
        return self.game.calls_players

    async def _put_away(self, message_id: int, revision: int) -> None:
        if not (self._keeps_boards and await self._retire(message_id, revision)):
            await super()._put_away(message_id, revision)

    async def _retire(self, message_id: int, revision: int) -> bool:
        """False if the board is too old to edit."""
        channel_id = self.game.location.channel_id
        try:
            await self.via.retire(channel_id, message_id, retired(self.game, revision))
        except Undelivered as error:
            if error.code == Code.TOO_MANY_OLD_EDITS:
                return False
            raise
        return True
