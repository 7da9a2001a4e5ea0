"""Says what every game has to draw."""

from collections.abc import Iterable
from typing import Protocol

from bot.pictures.figures import Figures
from bot.pictures.moment import Choices
from bot.pictures.style import Heading
from bot.rules import Square
from render import Scene, Shape


class Artist(Protocol):
    """Makes the scenes of one position."""

    @property
    def lingers(self) -> bool:
        """Tell whether a replay should stay longer on this position."""

    def board(self, selected: Square | None, *, headed: bool = True) -> Scene:
        """Draw it as the player to move sees it. The position must allow `selected`."""

    def frame(self, heading: Heading | None, *, stopped: bool = False) -> Scene:
        """Return the grid alone, WIDTH by HEIGHT, under its usual heading unless it is given one.

        A game that was `stopped` early invites no move.
        """

    def moment(self, choices: Choices) -> Scene:
        """Draw it with each move marked by its badge, and no heading."""

    def figured(self, figures: Figures) -> Iterable[Shape]:
        """Return what writes those figures on the scene that `board` gave."""
