"""What someone who read every public message of a tournament would know."""

import re
import time
from collections import defaultdict
from dataclasses import dataclass, field

from tests.loopback.model import PRIVATE, Message, snowflake, user_payload

_SEATS = re.compile(r"(member\d+)\W*\(X\) vs \W*(member\d+)\W*\(O\)")
_RESULT = re.compile(r"won as ([XO])\.|It's a (draw)|was (aborted)")
_MOVER = re.compile(r"Your turn, <@(\d+)>")
_ROW = re.compile(r"`#(\d+)` \W*(member\d+).*?\*\*(\d+)\*\* \((\d+) won, (\d+) drawn, (\d+) lost")
_NAMES = 10_000


def claim_of(message):
    """The game and revision of a tournament's board, live or finished."""
    tap = message.tap_for("arena")
    return tap and (tap.split(":")[2], int(tap.split(":")[3]))


@dataclass(eq=False)
class SeenGame:
    id: str
    x: int
    o: int
    shown_at: float
    board: Message
    revision: int = 0
    mover: int | None = None
    """Once it is over, whoever was last asked to move."""
    result: str | None = None
    """X, O, draw or aborted."""
    ended_at: float | None = None
    openings: list = field(default_factory=list)
    """Each message that called both players to its start."""

    @property
    def players(self):
        return self.x, self.o

    @property
    def is_early(self):
        """Before two marks of each side."""
        return self.board.record.count("-") < 4

    @property
    def ran_out(self):
        return self.result == "aborted" or "ran out of time" in self.board.content

    @property
    def absentee(self):
        """Whoever is to be paused for giving it up early."""
        if self.result == "aborted":
            return self.mover
        return {"X": self.o, "O": self.x}.get(self.result) if self.is_early else None


class Spectator:
    def __init__(self, room, size):
        self.room, room.on_shown = room, self._see
        first = snowflake() // _NAMES * _NAMES
        self.members = [first + number for number in range(1, size + 1)]
        self._named = {user_payload(member)["username"]: member for member in self.members}
        self.games = {}
        """By id, in the order of their first boards."""
        self.games_of = defaultdict(list)
        self.standings, self.podiums = [], []
        self.on_game = None

    def rows_in(self, message):
        """Each a member, and their rank, points, wins, draws and losses."""
        return [
            (self._named[name], *map(int, (rank, *sums)))
            for rank, name, *sums in _ROW.findall(message.content)
        ]

    def _see(self, message):
        if message.flags & PRIVATE:
            return
        if claim := claim_of(message):
            self._follow(message, *claim)
        for action, seen in (("standings", self.standings), ("podium", self.podiums)):
            if message.tap_for(action) and message not in seen:
                seen.append(message)

    def _follow(self, board, game_id, revision):
        game = self.games.get(game_id) or self._meet(board, game_id)
        if revision == 0 and not board.edits and set(board.pinged) == set(game.players):
            game.openings.append(board)
        if revision < game.revision:
            return
        game.board, game.revision = board, revision
        if board.tap_for("resign"):
            game.mover = int(_MOVER.search(board.content)[1])
        elif not game.result:
            found = _RESULT.search(board.content)
            game.result, game.ended_at = found[found.lastindex], time.time()

    def _meet(self, board, game_id):
        x, o = (self._named[name] for name in _SEATS.search(board.content).groups())
        game = self.games[game_id] = SeenGame(game_id, x, o, time.time(), board)
        for member in game.players:
            self.games_of[member].append(game)
        self.on_game(game)
        return game
