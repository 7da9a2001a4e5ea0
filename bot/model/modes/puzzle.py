"""One try at finding a forced win, against the most stubborn defence."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Self

from bot.model.clock import Allowance, Clock
from bot.model.game import Ending
from bot.model.modes.practice import IDLE_LIMIT
from bot.model.modes.solo import SoloGame
from bot.rules import Position, history


@dataclass(frozen=True, kw_only=True)
class Puzzle(SoloGame):
    mode = "puzzle"
    has_hints = True
    set_aside_after = timedelta(minutes=15)

    par: int
    """The turns that the shortest win takes."""
    is_first_try: bool
    assisted: bool = False
    is_private: bool = True

    @property
    def allowance(self) -> Allowance:
        return IDLE_LIMIT

    @property
    def was_aided(self) -> bool:
        return self.assisted

    @property
    def is_rated(self) -> bool:
        return self.is_first_try and not self.assisted

    @property
    def is_solved(self) -> bool:
        return self.winner is self.persons_side

    @property
    def start_record(self) -> str:
        return " ".join(self.position.record.split()[: self.given_moves + 1])

    @property
    def last_won_position(self) -> Position:
        """At the start of the solver's latest turn, but not one that followed a spoiler."""
        played = [*history(self.position)][self.given_moves :]
        if self.ending is Ending.SPOILED:
            played.pop()
        turns = (after for before, after in pairwise(played) if after.turn is not before.turn)
        return [played[0], *(each for each in turns if each.turn is self.persons_side)][-1]

    def with_fresh_clock(self, now: datetime) -> Self:
        return replace(self, clock=Clock(now + IDLE_LIMIT.whole))

    def out_of_time(self, now: datetime) -> Self:
        return self.ended(Ending.EXPIRED, None, now)

    def _points(self) -> None:
        return None
