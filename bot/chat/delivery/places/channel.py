"""A channel shared with other talk, where a game has one board and earlier ones are deleted."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat.delivery.calls import Undelivered
from bot.chat.delivery.places.place import Place
from bot.chat.post import Post, taps_in
from bot.chat.posts.board import calling_players
from bot.chat.taps import BoardMarker
from bot.model.game import Game
from bot.model.location import Location
from bot.play import showing
from bot.text.board import MOVED


class Channel(Place):
    @staticmethod
    def holds(game: Game) -> bool:
        return True

    async def tidy(self) -> Game:
        """A crash or a timeout can leave boards that were never recorded. Keep the newest."""
        location, tapped = self.game.location, self.tapped
        is_stray = tapped is not None and tapped.id != location.board_id
        if not (is_stray or self.game.id in self.via.client.boards_in_doubt):
            return self.game
        if revisions := await self._find_boards():
            *others, newest = sorted(revisions)
            for message_id in others:
                await self._remove(message_id, revisions[message_id])
            location = replace(location, board_id=newest, board_revision=revisions[newest])
            self.game = await showing.set_location(self.via.services, self.game, location)
        return self.game

    async def change_controls(self, post: Post) -> bool:
        is_live = self.tapped is not None and self.tapped.id == self.game.location.board_id
        return is_live and await self._edit(post)

    async def show(self, post: Post, *, afresh: bool) -> Location:
        if self.game.is_turn_unshown:
            return await self._post_anew(calling_players(post, self.game, self.via.member_id))
        if not afresh and await self._edit(post):
            return self.game.location
        await showing.expect(self.via.services, self.game)
        return await self._post_anew(post)

    async def _find_boards(self) -> dict[int, int]:
        """The revision that each shows, by its message's id."""
        via, location, tapped = self.via, self.game.location, self.tapped
        await via.acknowledge()
        messages = await via.recent_messages(location.channel_id)
        if messages is None:
            messages = []
            self._doubt()
        else:
            via.client.boards_in_doubt.discard(self.game.id)
        if tapped and tapped.channel.id == location.channel_id:
            messages.append(tapped)
        elif tapped:
            with suppress(Undelivered):
                await via.retire(tapped.channel.id, tapped.id, MOVED())
        revisions = {m.id: shown for m in messages if (shown := self._revision_in(m)) is not None}
        if location.board_id:
            revisions[location.board_id] = location.board_revision
        return revisions

    def _revision_in(self, message: discord.Message) -> int | None:
        markers = (tap for tap in taps_in(message) if isinstance(tap, BoardMarker))
        return next((tap.revision for tap in markers if tap.game_id == self.game.id), None)

    async def _edit(self, post: Post) -> bool:
        """False if the board is missing, deleted, too old to edit, or in an archived thread."""
        location = self.game.location
        if location.board_id is None:
            return False
        try:
            await self.via.edit(location.channel_id, location.board_id, post)
        except Undelivered as error:
            if error.prevents_editing:
                return False
            raise
        return True

    async def _post_anew(self, post: Post) -> Location:
        via, game, location = self.via, self.game, self.game.location
        old_id = location.board_id
        if old_id and via.tapped_id == old_id:
            # Answering the tap first keeps every call off Discord's global limit.
            if self._keeps_boards and await self._remove(old_id, location.board_revision):
                old_id = None
            await via.acknowledge()
        try:
            once = f"{game.id} {game.revision} {location.board_id}"
            board_id = await via.send(location.channel_id, post, once=once)
        except Undelivered as error:
            self._doubt(unless=error.refused)
            raise
        if old_id:
            await self._remove(old_id, location.board_revision)
        return replace(location, board_id=board_id, board_revision=game.revision)

    @property
    def _keeps_boards(self) -> bool:
        return False

    async def _remove(self, message_id: int, revision: int) -> bool:
        try:
            await self._put_away(message_id, revision)
        except Undelivered as error:
            self._doubt(unless=error.refused)
            return False
        return True

    async def _put_away(self, message_id: int, revision: int) -> None:
        await self.via.delete(self.game.location.channel_id, message_id)

    def _doubt(self, *, unless: bool = False) -> None:
        if not unless:
            self.via.client.boards_in_doubt.add(self.game.id)
