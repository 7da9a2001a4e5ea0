"""A table that remembers the order of what it saw, and whom that pinged."""

import time
from collections import Counter
from dataclasses import dataclass

from bot.game.model.clock import Pace
from tests.loopback.table import Table, claim_of, deadline_on

QUIET_SECONDS = 60
"""For how long a player counts as being at the board."""
_LAST_CALL_SECONDS = Pace.LIVE.allowance.last_warning.total_seconds() + 1
_LEAP_SECONDS = 10 * 60
_SECONDS_TO_RECORD = 2


@dataclass
class Turn:
    revision: int
    player: int
    shown_at: float
    idle_seconds: float
    """For how long its player had done nothing when it was shown."""
    deadline: float | None
    is_told: bool = False
    """Its player was pinged, or was shown it in answer to something that they did."""
    deadlines_passed: int = 0

    def see_deadline(self, deadline):
        """One that moves after passing, or with a leap of the clock, may call its player back."""
        old, self.deadline = self.deadline, deadline
        if old and deadline != old:
            self.deadlines_passed += old < time.time() or abs(deadline - old) > _LEAP_SECONDS

    @property
    def occasion(self):
        """Each may have one ping."""
        is_last_call = self.deadline - time.time() <= _LAST_CALL_SECONDS
        what = "last call" if is_last_call else "turn"
        return f"the {what} at {self.revision}, after {self.deadlines_passed} deadlines"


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
        """How often each turn, reminder or other job was sent with a ping."""
        self.cut_off = set()
        """Boards and pings that a dying bot sent where it has no history to find them in."""
        self._sent_since_a_kill = []

    def see(self, message):
        super().see(message)
        claim, pinged = claim_of(message), () if message.edits else message.pinged
        turn = claim and self._follow(message, *claim)
        if turn:
            turn.is_told |= turn.player in (*pinged, self.room.last_actor)
        if pinged:
            self.pings += [(time.time(), player) for player in pinged]
            news = (claim[0], turn.occasion) if turn else claim or (message.content, *message.taps)
            self.news[news] += 1
            self._sent_since_a_kill.append((time.time(), message, news))
        elif claim and not message.edits:  # A buried board is posted anew with no ping.
            self._sent_since_a_kill.append((time.time(), message, None))

    def allow_for_a_kill(self, killed_at):
        """With only tokens, the bot cannot learn whether a ping arrived, and may repeat it."""
        sent, self._sent_since_a_kill = self._sent_since_a_kill, []
        if self.room.place.has_bot:
            return
        # Not only the last: the next challenge can be sent while a result's old board still stands.
        for sent_at, message, news in sent:
            if sent_at > killed_at - _SECONDS_TO_RECORD:
                self.cut_off.add(message)
                self.news[news] -= bool(news)

    def _follow(self, board, game_id, revision):
        """The turn that it shows, if that is the latest."""
        if revision < self.latest.get(game_id, 0):
            self.steps_back.append((game_id, self.latest[game_id], revision))
            return None
        self.latest[game_id] = revision
        if not board.tap_for("resign"):
            self.unfinished.discard(game_id)
            return None
        self.unfinished.add(game_id)
        self.latest_playable[game_id] = revision
        mover, deadline, now = self.mover_on(board), deadline_on(board), time.time()
        if game_id not in self.turns or self.turns[game_id].player != mover:
            idle_seconds = now - self.room.acted_at.get(mover, 0)
            self.turns[game_id] = Turn(revision, mover, now, idle_seconds, deadline)
        self.turns[game_id].see_deadline(deadline)
        return self.turns[game_id]
