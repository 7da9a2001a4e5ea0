"""Shows a board that anyone in its channel may play, and keeps it in their sight."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from discord.utils import snowflake_time

from bot.chat.delivery.places.channel import TALK_THAT_BURIES, Channel
from bot.chat.delivery.requests import Undelivered
from bot.chat.post import Post
from bot.game.model.game import Game
from bot.game.model.location import Board

_LEAST_STAY = timedelta(seconds=10)
"""Within a turn a board stays put for this long, as a tap on one that is deleted is lost."""


class Commons(Channel):
    @staticmethod
    def holds(game: Game, board: Board) -> bool:
        return game.is_open_to_all

    async def show(self, post: Post, *, afresh: bool) -> Board:
        afresh = afresh or await self._should_come_down()
        return await super().show(replace(post, is_silent=not post.pings), afresh=afresh)

    async def _should_come_down(self) -> bool:
        board = self.board
        if board.message_id is None:
            return False
        age = self.via.services.now() - snowflake_time(board.message_id)
        is_new_turn = board.shown_revision < self.game.revision
        if is_new_turn or (age >= _LEAST_STAY and not self.game.ending):
            with suppress(Undelivered):
                talk = await self.via.count_talk(board.channel_id, board.message_id)
                return talk is not None and talk >= TALK_THAT_BURIES
        return False
