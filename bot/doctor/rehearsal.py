"""Makes each kind of request that needs no interaction, through the bot's own code.

It has a throwaway database and never joins the gateway, so it is safe beside a running bot.
"""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import discord

from bot import app
from bot.chat.board import post as board_posts
from bot.chat.board.draft import Draft
from bot.chat.bot import Bot
from bot.chat.delivery import internals, threads
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import Undelivered, request
from bot.chat.post import Post, taps_in
from bot.config import Config
from bot.doctor.diagnosis import Diagnosis, note, ok, problem
from bot.features.practice.model import Practice
from bot.game.model.location import Board, Location
from bot.game.model.seat import Computer, Player
from bot.game.services import new_id
from bot.game.showing import BoardView
from bot.rules import read_record
from bot.rules.levels import Level

Step = Callable[[], Awaitable[object]]
_NOTICE = "-# `ninefold doctor` is trying this channel, and will delete this in a moment."
_THREAD_NAME = "ninefold doctor"
_LEFT_ARCHIVED = "that takes Manage Threads, which games do not need. It is left empty and archived"


class Mismatch(Exception):
    """Discord took a request, and the result is not what the bot relies on."""


class NotNeeded(Exception):
    """Only Manage Threads lets a bot delete even its own thread, and it does not ask for that."""


async def diagnoses(config: Config, channel_id: int) -> AsyncIterator[Diagnosis]:
    with tempfile.TemporaryDirectory() as folder:
        async with app.assemble(Path(folder, "throwaway.db")) as bot, bot:
            internals.use_forward_proxy(bot)
            with app.connection_advice(config):
                await bot.log_in_for_requests_alone(config.require_token())
            rehearsal = Rehearsal(bot, channel_id)
            try:
                async for diagnosis in rehearsal.perform():
                    yield diagnosis
            finally:  # Even after Ctrl+C.
                cleared = [diagnosis async for diagnosis in rehearsal.clear_up()]
            for diagnosis in cleared:
                yield diagnosis


class Rehearsal:
    _channel: discord.abc.GuildChannel | discord.Thread
    _board_id: int

    def __init__(self, bot: Bot, channel_id: int) -> None:
        assert bot.user
        self._bot, self._user_id, self._channel_id = bot, bot.user.id, channel_id
        self._via, self._began = Messenger(bot), bot.services.now()
        self._thread_ids: list[int] = []
        self._messages: set[tuple[int, int]] = set()
        """Each is the id of a channel or a thread, and of a message that was posted there."""

    async def perform(self) -> AsyncIterator[Diagnosis]:
        """A failure skips only the steps that depend on it."""
        first, second = await self._board("ultimate"), await self._board("ultimate e5 d4")
        opening: dict[str, Step] = {
            "Look up the channel": self._look_up_channel,
            "Post a board with its pad": partial(self._post_board, first),
        }
        for name, step in opening.items():
            yield (diagnosis := await _attempt(name, step))
            if diagnosis.is_problem:
                return
        for steps in self._chains(first, second):
            for name, step in steps.items():
                yield (diagnosis := await _attempt(name, step))
                if diagnosis.is_problem:
                    break
        if not self._can_hold_threads:
            yield note("Threads were not tried, because this kind of channel has none.")

    async def clear_up(self) -> AsyncIterator[Diagnosis]:
        for channel_id, message_id in sorted(self._messages | await self._unrecorded_messages()):
            name = "Delete a message" + " in a thread" * (channel_id != self._channel_id)
            yield await _attempt(name, partial(self._via.delete, channel_id, message_id))
        for thread_id in self._thread_ids:
            yield await _attempt("Delete a thread", partial(self._delete_thread, thread_id))

    async def _unrecorded_messages(self) -> set[tuple[int, int]]:
        """Discord announces a thread in the bot's name, and a post that timed out may be there."""
        with suppress(Undelivered):
            return {
                (self._channel_id, message.id)
                for message in await self._via.sent_since(self._channel_id, self._began)
                if _NOTICE in message.content
                or (message.is_system() and message.content.startswith(_THREAD_NAME))
            }
        return set()

    def _chains(self, first: Post, second: Post) -> list[dict[str, Step]]:
        bot, via, channel_id, guild = self._bot, self._via, self._channel_id, self._channel.guild
        in_the_channel: list[dict[str, Step]] = [
            {
                "Edit it, with a new picture": partial(
                    via.edit, channel_id, self._board_id, second
                ),
                "Read history, and find it there": partial(self._find_board, second),
            },
            {
                "Look up the server": lambda: request(bot.fetch_guild(guild.id, with_counts=False)),
                "Look up a member": lambda: request(guild.fetch_member(self._user_id)),
                "List the server's channels": lambda: request(guild.fetch_channels()),
            },
            {"Look up the bot itself": lambda: request(bot.fetch_own_user())},
        ]
        in_threads: list[dict[str, Step]] = [
            {
                "Make a thread from a message": self._make_thread_from_board,
                "Add a member to it": lambda: request(
                    bot.http.add_user_to_thread(self._thread_ids[-1], self._user_id)
                ),
                "Post a board there": lambda: self._post(self._thread_ids[-1], first),
                "Archive it": partial(self._set_archived, archived=True),
                "Unarchive it": partial(self._set_archived, archived=False),
            },
            {
                "Make a thread with no message": self._make_thread_alone,
                "List the active threads": lambda: request(bot.http.get_active_threads(guild.id)),
                "Rename a thread": lambda: request(
                    bot.http.edit_channel(self._thread_ids[-1], name=_THREAD_NAME)
                ),
            },
        ]
        retire = partial(via.retire, channel_id, self._board_id, _NOTICE)
        return [*in_the_channel, *in_threads * self._can_hold_threads, {"Take a pad away": retire}]

    @property
    def _can_hold_threads(self) -> bool:
        return isinstance(self._channel, discord.TextChannel)

    async def _board(self, record: str) -> Post:
        board = Board.at(Location(0, self._channel_id))
        position = read_record(record)
        game = Practice(
            id=new_id(),
            server_id=0,
            seats=(Player(self._user_id, "Ninefold"), Computer(Level.EASY)),
            position=position,
            boards=(board,),
            started_at=self._began,
            changed_at=self._began,
            revision=len(position.moves),
        )
        sketch = board_posts.board(BoardView(game, board), Draft(game.revision), _NOTICE)
        return replace(await sketch.drawn(asyncio.to_thread), is_silent=True)

    async def _look_up_channel(self) -> None:
        channel = await request(self._bot.fetch_channel(self._channel_id))
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            raise Mismatch("it is not in a server")
        self._channel = channel

    async def _post_board(self, post: Post) -> None:
        self._board_id = await self._post(self._channel_id, post)

    async def _post(self, channel_id: int, post: Post) -> int:
        message_id = await self._via.send(channel_id, post, once=new_id())
        self._messages.add((channel_id, message_id))
        return message_id

    async def _find_board(self, post: Post) -> None:
        sent = await self._via.sent_since(
            self._channel_id, discord.utils.snowflake_time(self._board_id)
        )
        found = next((message for message in sent if message.id == self._board_id), None)
        if found is None:
            raise Mismatch("the board is not listed. The bot needs Read Message History there")
        if len(found.attachments) != 1:
            raise Mismatch(
                f"the board has {len(found.attachments)} pictures. The bot needs Attach Files there"
            )
        pad = {button.tap for row in post.rows if isinstance(row, list) for button in row}
        if not pad <= set(taps_in(found)):
            raise Mismatch("the board does not have the buttons that it was given")

    async def _make_thread_from_board(self) -> None:
        await threads.start_from(self._bot, self._channel_id, self._board_id, _THREAD_NAME)
        self._thread_ids.append(self._board_id)

    async def _make_thread_alone(self) -> None:
        name = f"{_THREAD_NAME}, alone"
        self._thread_ids.append(await threads.start_alone(self._bot, self._channel_id, name))

    async def _set_archived(self, *, archived: bool) -> None:
        await threads.set_archived(self._bot, self._thread_ids[-1], archived=archived)

    async def _delete_thread(self, thread_id: int) -> None:
        with suppress(Undelivered):
            await threads.set_archived(self._bot, thread_id, archived=True)
        try:
            await request(self._bot.http.delete_channel(thread_id))
        except Undelivered as error:
            raise (NotNeeded if error.lacks_permission else error) from None


async def _attempt(name: str, step: Step) -> Diagnosis:
    began, judge, remark = time.perf_counter(), ok, ""
    try:
        await step()
    except Undelivered as error:
        # Quoting escapes any control characters, which a terminal would obey.
        judge, remark = problem, f": {error}, {error.words!r}" if error.words else f": {error}"
    except Mismatch as error:
        judge, remark = problem, f": {error}"
    except NotNeeded:
        judge, remark = note, f": {_LEFT_ARCHIVED}"
    return judge(f"{name} ({(time.perf_counter() - began) * 1000:,.0f} ms){remark}.")
