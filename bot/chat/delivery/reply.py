"""Answers one interaction: once, in time, and by its own token wherever that reaches."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

import discord

from bot.chat.delivery import languages
from bot.chat.delivery.client import Client
from bot.chat.delivery.held_tokens import PrivateBoard
from bot.chat.delivery.interaction_token import InteractionToken
from bot.chat.delivery.internals import is_only_on_an_account
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.pacing import waiting_at_most
from bot.chat.delivery.requests import OutOfReach, Undelivered
from bot.chat.post import Post, Sketch
from bot.game.members import preferences_of
from bot.game.model.location import NO_SERVER, Location
from bot.game.model.seat import Player

Interaction = discord.Interaction[Client]

_SECONDS_TO_WAIT_FOR_A_CHANNEL = 1
"""A game's next move is not shown until its board is posted, and a follow-up need not queue."""


class Reply(Messenger):
    token: InteractionToken
    channel_id: int
    sent_at: datetime

    def __init__(self, interaction: Interaction) -> None:
        super().__init__(interaction.client)
        self.interaction = interaction
        self.token = InteractionToken(interaction, self.services.now, self.client.timing)
        assert interaction.channel_id  # An event without one is skipped.
        self.channel_id = interaction.channel_id
        self.tapped_id = interaction.message.id if interaction.message else None
        self.sent_at = self.client.timing.by_our_clock(interaction.created_at)
        by_account = is_only_on_an_account(interaction)
        host_id = interaction.guild_id or NO_SERVER
        self.server_id = NO_SERVER if by_account else host_id
        """This server has added the app. Nothing is kept for one that has not."""
        # A server can add the commands without the `bot` scope.
        is_guest = by_account or (self.is_in_server and not self.client.get_guild(host_id))
        self.here = Location(self.server_id, self.channel_id, host_id if is_guest else None)
        self.player = self.as_player(interaction.user)
        self.member_id = self.player.id
        self._replaced_id = self.tapped_id if self.tapped_is_private else None
        """`update` replaces this private message."""

    @property
    def is_in_server(self) -> bool:
        return self.server_id != NO_SERVER

    @property
    def tapped_is_private(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    def as_player(self, user: discord.User | discord.Member) -> Player:
        """A name that is kept for no server is seen in many chats, so it is not a nickname."""
        name = user.display_name if self.is_in_server else user.global_name or user.name
        return Player(user.id, name)

    async def acknowledge(self) -> None:
        with suppress(Undelivered):
            await self.token.acknowledge()

    async def think(self) -> None:
        """Show a private placeholder, which the next message replaces."""
        await self.token.defer(with_placeholder=True)

    async def private(self, post: Post | str) -> int:
        """Send a message that only the caller sees."""
        return await self.token.send(_as_post(post), private=True)

    async def public(self, post: Post) -> int:
        """It should have been worded in `public_language`."""
        return await self.send(self.channel_id, post)

    async def public_language(self) -> str:
        return await languages.of_chat(self.interaction, self.server_id)

    async def draw_privately(self, sketch: Sketch) -> Post:
        """Draw what only the caller will see, or word it if they prefer that."""
        post = await self.draw(sketch)
        return post.in_words() if await self.prefers_text() else post

    async def prefers_text(self) -> bool:
        return (await preferences_of(self.services, self.player.id)).text_boards

    async def update(self, post: Post | str, game_id: str | None = None) -> None:
        """Replace the private message that was tapped or last updated, or else send one."""
        self._replaced_id = await self._replace_or_send(_as_post(post))
        self.client.private_boards.note(PrivateBoard(self._replaced_id, self.token), game_id)

    async def update_game(self, game_id: str, post: Post) -> None:
        """Do as `update` does, unless a later tap has given the message to another game.

        Any other private message that shows the game is deleted, if a token still reaches it.
        """
        message_id = self.tapped_id if self.tapped_is_private else self.interaction.id
        async with self.client.lock(f"message {message_id}"):
            if (self.tapped_id, game_id) in self.client.replaced_games:
                return
            earlier = self.client.private_boards.of(game_id)
            try:
                await self.update(post, game_id)
            except Undelivered:
                if earlier is None or earlier.token is self.token:
                    raise
                await earlier.token.edit(earlier.message_id, post)  # A private board has no job.
                return
        if earlier and earlier.message_id != self._replaced_id:
            with suppress(Undelivered):
                await earlier.token.delete(earlier.message_id)

    def move_on_from(self, game_id: str) -> None:
        """Keep late answers about that game out of the tapped message, which is another's now."""
        self.client.replaced_games[self.tapped_id, game_id] = True

    def keep_tapped(self) -> None:
        """Have `update` leave the tapped message as it is."""
        self._replaced_id = None

    async def send(
        self, channel_id: int, post: Post, *, once: str | None = None, replacing: int | None = None
    ) -> int:
        if channel_id == self.channel_id:
            with suppress(Undelivered):  # Before choosing, as it may leave a placeholder.
                await self.token.defer_unless_there_is_time(post)
            if self.token.would_reply_to_nothing(replacing) and (
                sent_id := await self._send_as_the_bot(post, once)
            ):
                return sent_id
            with self._unless_token_is_of_no_use():
                return await self.token.send(post, private=False)
        self._require_access(channel_id)
        sent_id = await super().send(channel_id, post, once=once)
        if channel_id == self.channel_id:
            await self.token.remove_placeholder()
        return sent_id

    async def edit(self, channel_id: int, message_id: int, post: Post) -> None:
        if self.token.reaches(message_id):
            with self._unless_token_is_of_no_use():
                return await self.token.edit(message_id, post)
        self._require_access(channel_id)
        return await super().edit(channel_id, message_id, post)

    async def retire(self, channel_id: int, message_id: int, text: str) -> None:
        if self.token.reaches(message_id):
            with self._unless_token_is_of_no_use():
                return await self.token.retire(message_id, text)
        self._require_access(channel_id)
        return await super().retire(channel_id, message_id, text)

    async def delete(self, channel_id: int, message_id: int) -> None:
        if self.token.reaches(message_id):
            with self._unless_token_is_of_no_use():
                return await self.token.delete(message_id)
        self._require_access(channel_id)
        return await super().delete(channel_id, message_id)

    async def sent_since(self, channel_id: int, since: datetime) -> list[discord.Message]:
        return []  # An interaction is always a first attempt.

    async def recent_messages(self, channel_id: int) -> list[discord.Message] | None:
        """Return None if Discord does not answer, as the interaction token may still work."""
        with suppress(Undelivered):
            self._require_access(channel_id)
            return await super().recent_messages(channel_id)
        return None

    async def count_talk(self, channel_id: int, message_id: int) -> int | None:
        """Without the permission Discord answers with no messages, and not with a refusal."""
        if self.is_in_server and not self.interaction.app_permissions.read_message_history:
            return None
        self._require_access(channel_id)
        return await super().count_talk(channel_id, message_id)

    async def _replace_or_send(self, post: Post) -> int:
        if self._replaced_id and self.token.reaches(self._replaced_id):
            try:
                await self.token.edit(self._replaced_id, post)
            except Undelivered as error:
                if not (error.prevents_editing or error.is_limited):
                    raise
            else:
                return self._replaced_id
        return await self.private(post)

    async def _send_as_the_bot(self, post: Post, once: str | None) -> int | None:
        """Return None if it certainly was not sent, so that a follow-up can be."""
        if self.here.is_token_only:
            return None
        try:
            with waiting_at_most(_SECONDS_TO_WAIT_FOR_A_CHANNEL):
                sent_id = await super().send(self.channel_id, post, once=once)
        except Undelivered as error:
            if error.refused or error.is_limited:
                return None
            raise
        await self.token.remove_placeholder()
        return sent_id

    @contextmanager
    def _unless_token_is_of_no_use(self) -> Iterator[None]:
        """Go on after this block if the bot's own token may do what the interaction's did not."""
        try:
            yield
        except Undelivered as error:
            has_another_route = error.is_limited and not self.here.is_token_only
            if not (error.interaction_is_dead or has_another_route):
                raise

    def _require_access(self, channel_id: int) -> None:
        if self.here.is_token_only and channel_id == self.channel_id:
            raise OutOfReach


def _as_post(post: Post | str) -> Post:
    return Post(post) if isinstance(post, str) else post
