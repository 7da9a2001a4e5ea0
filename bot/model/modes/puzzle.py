"""One try at finding a forced win, against the most stubborn defence."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise
from typing import ClassVar, Self

from bot.model.game import Columns, Ending
from bot.model.modes.solo import UntimedGame
from bot.rules import Position, history


@dataclass(frozen=True, kw_only=True)
class Puzzle(UntimedGame):
    mode = "puzzle"
    columns: ClassVar[Columns] = {**UntimedGame.columns, "par": int, "is_first_try": bool}
    counts_towards_limit = False
    set_aside_after = timedelta(minutes=15)

    par: int
    """The turns that the shortest win takes."""
    is_first_try: bool
    is_private: bool = True

    @property
    def is_rated(self) -> bool:
        return self.is_first_try and not self.assisted

    @property
    def hint_has_a_price(self) -> bool:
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
