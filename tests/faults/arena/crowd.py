"""A tournament's members: they join, and play at a person's speed or fail to turn up."""

import asyncio
import time
from collections import defaultdict
from typing import NamedTuple

from tests.loopback.hub import until
from tests.loopback.model import Interaction
from tests.loopback.table import answered, pad_on

_SECONDS_A_TAP = (0.75, 2)
"""Most moves take two."""
_SHARE_RESIGNING, _SHARE_OFFERING = 0.01, 0.02
_SECONDS_TO_GIVE_UP = 4


class Tap(NamedTuple):
    at: float
    action: str
    asked: Interaction


class Crowd:
    def __init__(self, hub, spectator, chance, start):
        self.hub, self.spectator, self.chance = hub, spectator, chance
        self.away = set()
        """Members who make no move."""
        self.missed = set()
        """A game's id and a member, for each turn that was let run out on purpose."""
        self.joined_at = defaultdict(list)
        """By member, when they first tapped Join, each time that they wanted to."""
        self.confirmed_at = defaultdict(list)
        """And when they made the tap that was answered."""
        self.taps = []
        self._offered_by = {}
        spectator.on_game = lambda game: start(self._play(game))

    async def join(self, member):
        self.joined_at[member].append(time.time())
        while True:
            message, tapped_at = self.spectator.standings[-1], time.time()
            if not (button := message.tap_for("join")):
                return
            asked = await self._tap(member, message, button)
            if await until(lambda asked=asked: "You're in" in asked.said, _SECONDS_TO_GIVE_UP, 0.1):
                self.confirmed_at[member].append(tapped_at)
                return

    async def come_back_once_paused(self, member, after_seconds):
        games = self.spectator.games_of[member]
        await until(lambda: any(game.absentee == member for game in games), float("inf"), 0.2)
        await asyncio.sleep(after_seconds)
        self.away.remove(member)
        await self.join(member)

    async def _play(self, game):
        while True:
            await asyncio.sleep(self.chance.uniform(*_SECONDS_A_TAP))
            if game.result:
                return
            if game.mover in self.away:
                self.missed.add((game.id, game.mover))
            else:
                await self._act(game)

    async def _act(self, game):
        member, board = game.mover, game.board
        whim, offer = self.chance.random(), board.tap_for("draw")
        if agree := board.tap_for("agree"):
            (other,) = set(game.players) - {self._offered_by[game.id]}
            await self._tap(other, board, agree)
        elif whim < _SHARE_RESIGNING:
            await self._resign(member, board)
        elif offer and whim < _SHARE_RESIGNING + _SHARE_OFFERING:
            self._offered_by[game.id] = member
            await self._tap(member, board, offer)
        else:
            await self._tap(member, board, self.chance.choice(pad_on(board)))

    async def _resign(self, member, board):
        asked = await self._tap(member, board, board.tap_for("resign"))
        for question in asked.replies:
            if confirm := question.tap_for("resigned"):
                await self._tap(member, question, confirm)

    async def _tap(self, member, message, button):
        """A tap while the bot is dead goes nowhere, and is not one that it could have answered."""
        can_arrive, at = self.hub.connected, time.time()
        asked = await self.hub.tap(member, message, button)
        if can_arrive:
            self.taps.append(Tap(at, button.split(":")[1], asked))
        return await answered(asked, _SECONDS_TO_GIVE_UP)
