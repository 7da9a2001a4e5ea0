"""Shows a board in a channel or a thread, and deletes its earlier messages there."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat.board.post import MOVED
from bot.chat.delivery import languages
from bot.chat.delivery.internals import newest_message_id
from bot.chat.delivery.places.place import Place
from bot.chat.delivery.requests import Undelivered
from bot.chat.post import Post, taps_in
from bot.chat.taps import BoardMarker
from bot.game import showing
from bot.game.model.game import Game
from bot.game.model.location import Board
from bot.language import speaking

TALK_THAT_BURIES = 4
"""A board and its pad leave room for about three messages on a phone."""


class Channel(Place):
    @staticmethod
    def holds(game: Game, board: Board) -> bool:
        return True

    async def tidy(self) -> Board:
        """A crash or a timeout can leave boards that were never recorded. Keep the newest."""
        board, tapped = self.board, self.tapped
        is_stray = tapped is not None and tapped.id != board.message_id
        if not (is_stray or self.key in self.via.client.boards_in_doubt):
            return self.board
        if revisions := await self._find_boards():
            *others, newest = sorted(revisions)
            for message_id in others:
                await self._remove(message_id)
            board = replace(board, message_id=newest, shown_revision=revisions[newest])
            if board != self.board:
                self.board = await showing.save(self.via.services, self.game, board)
        return self.board

    async def show(self, post: Post, *, afresh: bool) -> Board:
        """Edit the board or, since edits never notify, post a new one that pings.

        A tap is answered first.
        """
        board = self.board
        must_move = afresh or bool(post.pings)
        is_tapped = self.via.tapped_id == board.message_id
        if (must_move and not is_tapped) or not await self._edit(post):
            return await self._post_anew(post)
        board = replace(board, shown_revision=self.game.revision)
        with suppress(Undelivered):  # The position is shown, and any ping stays owed.
            newest_id = self._newest_uncounted_id() if is_tapped else None
            if must_move or (newest_id and await self._is_buried()):
                return await self._post_anew(replace(post, is_silent=not must_move))
            return replace(board, talk_counted_to=newest_id or board.talk_counted_to)
        return board

    def _newest_uncounted_id(self) -> int | None:
        """Only a new turn needs the board in sight of someone who has not just tapped it."""
        board, token = self.board, self.via.token
        newest_id = newest_message_id(token.interaction) if token else 0
        is_new = newest_id > max(board.message_id or 0, board.talk_counted_to)
        return newest_id if is_new and self.game.is_behind(board) else None

    async def _is_buried(self) -> bool:
        board = self.board
        assert board.message_id
        talk = await self.via.count_talk(board.channel_id, board.message_id)
        return talk is None or talk >= TALK_THAT_BURIES

    async def _find_boards(self) -> dict[int, int]:
        """Return the revision that each shows, by its message's id."""
        via, board, tapped = self.via, self.board, self.tapped
        await via.acknowledge()
        messages = await via.recent_messages(board.channel_id)
        if messages is None:
            messages = []
            self._doubt()
        else:
            via.client.boards_in_doubt.discard(self.key)
        if tapped and tapped.channel.id == board.channel_id:
            messages.append(tapped)
        elif tapped:
            with suppress(Undelivered), speaking(await languages.of_board(via, self.game, board)):
                await via.retire(tapped.channel.id, tapped.id, MOVED())
        revisions = {m.id: shown for m in messages if (shown := self._revision_in(m)) is not None}
        if board.message_id:
            revisions[board.message_id] = board.shown_revision
        return revisions

    def _revision_in(self, message: discord.Message) -> int | None:
        markers = (tap for tap in taps_in(message) if isinstance(tap, BoardMarker))
        return next((tap.revision for tap in markers if tap.game_id == self.game.id), None)

    async def _edit(self, post: Post) -> bool:
        """Return False if the board is missing, deleted, too old, or in an archived thread."""
        board = self.board
        if board.message_id is None:
            return False
        try:
            await self.via.edit(board.channel_id, board.message_id, post)
        except Undelivered as error:
            if error.prevents_editing:
                return False
            raise
        return True

    async def _post_anew(self, post: Post) -> Board:
        via, game, board = self.via, self.game, self.board
        old_id = board.message_id
        if not game.is_behind(board):
            await showing.enqueue(via.services, game, board)
        if old_id and via.tapped_id == old_id:
            await via.acknowledge()  # Or the new board would be all that the tap's token reaches.
        try:
            once = f"{self.key} {game.revision} {old_id}"
            message_id = await via.send(board.channel_id, post, once=once, replacing=old_id)
        except Undelivered as error:
            self._doubt(unless=error.refused)
            raise
        if old_id:
            await self._remove(old_id)
        return replace(board, message_id=message_id, shown_revision=game.revision)

    async def _remove(self, message_id: int) -> None:
        try:
            await self.via.delete(self.board.channel_id, message_id)
        except Undelivered as error:
            self._doubt(unless=error.refused)

    def _doubt(self, *, unless: bool = False) -> None:
        if not unless:
            self.via.client.boards_in_doubt.add(self.key)
