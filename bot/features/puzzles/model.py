"""One try at finding a forced win, against the most stubborn defence."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise
from typing import ClassVar, Self

from bot.features.practice.model import UntimedGame
from bot.game.model.game import Columns, Ending, Game
from bot.game.model.ratings import Rating
from bot.rules import Position, history
from bot.storage.jobs import JobKind, Lane

NEW_SOLVER = Rating(mu=1000, sigma=300)
"""This is low, so that a first puzzle is a gentle one."""
_UNTRIED_SIGMA = 150
_SOLVED_FOR_A_LONGER = 3


def most_turns(solved: int) -> int:
    """Return how long a puzzle may be, for someone who has solved that many."""
    return 2 + solved // _SOLVED_FOR_A_LONGER


def untried_puzzle(difficulty: float) -> Rating:
    return Rating(difficulty, _UNTRIED_SIGMA)


@dataclass(frozen=True, kw_only=True)
class Puzzle(UntimedGame):
    mode = "puzzle"
    columns: ClassVar[Columns] = {**UntimedGame.columns, "par": int, "is_first_try": bool}
    counts_towards_limit = False
    is_set_by_the_bot = True
    is_whole_game = False
    set_aside_after = timedelta(minutes=15)
    budget: ClassVar[int | None] = None
    """A proof may look at this many positions. Those of the shipped puzzles are all short."""

    par: int
    """The shortest win takes this many turns."""
    is_first_try: bool
    is_private: bool = True

    @property
    def is_rated(self) -> bool:
        return self.is_first_try and not self.assisted

    @property
    def help_has_a_price(self) -> bool:
        return self.is_rated

    @property
    def is_solved(self) -> bool:
        return self.winner is self.persons_side

    @property
    def start_record(self) -> str:
        return " ".join(self.position.record.split()[: self.given_moves + 1])

    @property
    def last_won_position(self) -> Position:
        """Return where the solver's latest turn began, leaving out any that followed a spoiler."""
        played = [*history(self.position)][self.given_moves :]
        if self.ending is Ending.SPOILED:
            played.pop()
        turns = (after for before, after in pairwise(played) if after.turn is not before.turn)
        return [played[0], *(each for each in turns if each.turn is self.persons_side)][-1]

    def taken_up(self, now: datetime) -> Self:
        return self if self.ending else replace(self, changed_at=now).with_fresh_clock(now)

    def _points(self) -> None:
        return None


@dataclass(frozen=True, kw_only=True)
class OwnPuzzle(Puzzle):
    """This is a win that its solver let go in one of their games. It is never rated."""

    mode = "own-puzzle"
    is_set_by_the_bot = False
    budget = 2_000_000


class PuzzleJob(JobKind):
    SEARCH = "missed-wins", Lane.BULK
    """Searches one more of a member's games. Its revision is their id, as subjects are logged."""


@dataclass(frozen=True, slots=True)
class WinningLine:
    """Holds a puzzle's solution, from where its solver went wrong."""

    game: Game
    given_moves: int
    finished: Position
