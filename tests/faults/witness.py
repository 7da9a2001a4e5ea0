"""A table that remembers the order of what it saw, and whom that pinged."""

import time
from collections import Counter
from typing import NamedTuple

from tests.loopback.table import Table, claim_of


class Turn(NamedTuple):
    player: int
    shown_at: float


class Witness(Table):
    def __init__(self, hub, command, **options):
        super().__init__(hub, command, **options)
        self.label = command
        """Names it in a finding."""
        self.latest = {}
        """By game, the highest revision seen."""
        self.latest_playable = {}
        self.turns = {}
        """By game, the last turn that was shown."""
        self.unfinished = set()
        self.steps_back = []
        self.pings = []
        """When, and whom."""
        self.news = Counter()
        """How often each turn, reminder or other notice was sent with a ping."""

    def see(self, message):
        super().see(message)
        claim = claim_of(message)
        if message.pinged and not message.edits:
            self.pings += [(time.time(), player) for player in message.pinged]
            self.news[claim or (message.content, *message.taps)] += 1
        if not claim:
            return
        game_id, revision = claim
        if revision < self.latest.get(game_id, 0):
            self.steps_back.append((game_id, self.latest[game_id], revision))
            return
        self.latest[game_id] = revision
        if not message.tap_for("resign"):
            self.unfinished.discard(game_id)
            return
        self.unfinished.add(game_id)
        self.latest_playable[game_id] = revision
        mover = self.mover_on(message)
        if game_id not in self.turns or self.turns[game_id].player != mover:
            self.turns[game_id] = Turn(mover, time.time())
