"""Simulated players who know only what the bot has shown them."""

import asyncio
import random
import re
from collections import defaultdict, deque
from contextlib import suppress
from functools import partial

from bot.rules import read_move, read_record
from tests.loopback.hub import until
from tests.loopback.model import snowflake
from tests.loopback.places import Place

_SECONDS_TO_DRAW = 10
_GAMES_REMEMBERED = 2
"""The one that is beginning, and the last, whose summary may not be up to date yet."""


def claim_of(message):
    """The game and revision that a board's buttons name."""
    tap = message.tap_for("resign") or message.tap_for("review")
    return tap and (tap.split(":")[2], int(tap.split(":")[3]))


def pad_on(board):
    return [tap for tap in board.taps if tap.split(":")[1] in ("move", "select")]


def _picks_on(board):
    return 2 if board.menu_of_two else 1


def deadline_on(board):
    stamp = re.search(r"<t:(\d+)", board.content)
    return stamp and int(stamp[1])


class Table:
    """One player, or two friends, playing one kind of game again and again in their own room."""

    def __init__(self, hub, command, *, server_id=None, place=Place.SERVER, talk=0, **options):
        self.hub, self.command, self.options = hub, command, options
        self.talk = talk
        """How many messages its players write before each move that they tap."""
        self.move_to(hub.add_room(server_id, place))
        self.take_new_seats()
        self._games = deque()
        """Where the hub is forgetful: when each of the latest was asked for, as a snowflake."""
        self.chance = random.Random(len(hub.channels))
        self.shown = defaultdict(set)
        """By game, every record that a picture has held."""
        self.tapped = defaultdict(set)
        """By game, every record that a tap has asked for."""

    def move_to(self, room):
        self.room, self.channel = room, self.hub.channels[room.id]
        room.on_shown = self.see

    def take_new_seats(self):
        self.player, self.friend = snowflake(), snowflake()
        self.room.acted_at.clear()

    @property
    def mover(self):
        return self.mover_on(self.board)

    def mover_on(self, board):
        named = re.search(r"Your turn, <@(\d+)>", board.content)
        return int(named[1]) if named else self.player

    def a_legal_move(self):
        """To type."""
        move = self.chance.choice(read_record(self.board.record).legal_moves)
        self.tapped[claim_of(self.board)[0]].add(f"{self.board.record} {move}")
        return str(move)

    @property
    def boards(self):
        """Those that can be reached and have buttons, oldest first."""
        return [m for m in self.room.messages.values() if claim_of(m) and not m.channel.deleted]

    @property
    def board(self):
        """The newest, if its game is still going."""
        reachable = (m for m in reversed(self.room.messages.values()) if not m.channel.deleted)
        newest = next(filter(claim_of, reachable), None)
        return newest if newest and newest.tap_for("resign") else None

    @property
    def pad(self):
        return pad_on(self.board) if self.board else []

    @property
    def challenge(self):
        """The newest that is waiting."""
        return next((m for m in reversed(self.room.messages.values()) if m.tap_for("accept")), None)

    async def begin(self):
        """The next step towards a new game: the command, or accepting the challenge."""
        if waiting := self.challenge:
            return await self.hub.tap(self.friend, waiting, waiting.tap_for("accept"))
        # New people, so that there is another Daily to play, and the match is rated.
        if self.command in ("daily", "challenge") and self.boards:
            self.take_new_seats()
        if self.hub.forgetful:
            self._forget_old_games()
        friend = {"opponent": self.friend} if self.command == "challenge" else {}
        return await self.hub.command(
            self.player, self.channel, self.command, **self.options, **friend
        )

    async def tap_pad(self, board=None):
        """Returns the interaction, and whether it was a whole move rather than its first half."""
        board = board or self.board
        mover, taps = self.mover_on(board), self.chance.sample(pad_on(board), _picks_on(board))
        _, action, game_id, *_ = taps[0].split(":")
        if is_whole := action == "move" or len(taps) > 1:
            move = read_move("-".join(tap.split(":")[-1] for tap in taps))
            self.tapped[game_id].add(f"{board.record} {move}")
            for _ in range(self.talk):
                self.hub.say(self.friend, board.channel)
        if len(taps) > 1:
            return await self.hub.pick(mover, board, taps), is_whole
        return await self.hub.tap(mover, board, *taps), is_whole

    async def step(self, patience):
        """Do the next thing that these players would, and wait a while for the answer."""
        if self.board and not self.pad:
            return None
        asked = (await self.tap_pad())[0] if self.board else await self.begin()
        await answered(asked, patience)
        return asked

    async def reach_a_board(self, patience=20):
        if self.command == "challenge" and not self.challenge:
            await self.begin()
            if not await until(lambda: self.challenge, patience):
                return None
        await answered(await self.begin(), patience)
        return await until(lambda: self.pad, patience)

    async def make_a_move(self, patience=20):
        """True if a whole move was made, and shown."""
        for _ in range(4):  # A board that is being mended can forget a first tap.
            if not await until(lambda: self.pad, patience):
                return False
            claim, pad = claim_of(self.board), self.pad
            asked, is_whole = await self.tap_pad()
            if is_whole:
                return bool(await until(partial(self._has_passed, *claim), patience))
            await answered(asked, patience)
            # A busy bot acknowledges first, and draws afterwards.
            await until(lambda: self.pad != pad, _SECONDS_TO_DRAW)  # noqa: B023
        return False

    def _has_passed(self, game_id, revision):
        return any(
            game == game_id and shown > revision for game, shown in map(claim_of, self.boards)
        )

    def _forget_old_games(self):
        self._games.append(snowflake())
        if len(self._games) < _GAMES_REMEMBERED:
            return
        since, messages = self._games.popleft(), self.room.messages
        for message_id in [each for each in messages if each < since]:
            del messages[message_id]
            self.hub.channels.pop(message_id, None)
        remembered = {claim_of(board)[0] for board in self.boards}
        for records in (self.shown, self.tapped):
            for game_id in records.keys() - remembered:
                del records[game_id]

    def see(self, message):
        if message.record and (claim := claim_of(message)):
            self.shown[claim[0]].add(message.record)


async def answered(interaction, seconds=20):
    with suppress(TimeoutError):
        # On Python 3.11 `wait_for` can swallow a cancellation, and leave a player tapping on.
        async with asyncio.timeout(seconds):
            await interaction.acknowledged.wait()
    return interaction
