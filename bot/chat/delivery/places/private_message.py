"""Shows a board that only its player sees, and that only their own interaction can reach."""

from bot.chat.delivery.places.place import Place
from bot.chat.delivery.reply import Reply
from bot.chat.post import Post
from bot.game.model.game import Game
from bot.game.model.location import Board


class PrivateMessage(Place):
    via: Reply

    @staticmethod
    def holds(game: Game, board: Board) -> bool:
        return game.is_private

    @property
    def server_id(self) -> int:
        return self.via.server_id

    async def show(self, post: Post, *, afresh: bool) -> Board:
        await self.via.update_game(self.game.id, post)
        return self.board
