"""Draws the badges that mark a move and a better one in a review, and their legend."""

from collections.abc import Iterator, Mapping
from enum import Enum

from bot.language import pictures as words
from bot.pictures.style import HEADING_Y, MARGIN, WIDTH, disc, even, size_to_fit, worded
from bot.rules import Move, Position
from render import Align, Colour, Shape, Stroke, Text


class Badge(Enum):
    PLAYED = Colour.PINK
    BETTER = Colour.GREEN

    @property
    def colour(self) -> Colour:
        return self.value

    def shapes(self, x: float, y: float, size: int) -> Iterator[Shape]:
        """Draw a tick or a question mark, as chess annotators write.

        A cross would be read as an X.
        """
        yield disc(x, y, size + 6, Colour.NIGHT)
        yield disc(x, y, size, self.colour)
        if self is Badge.BETTER:
            tick = ((-0.24, 0.03), (-0.07, 0.2), (0.24, -0.17))
            points = tuple((x + size * across, y + size * down) for across, down in tick)
            yield Stroke(points, size / 7, Colour.NIGHT)
        else:
            yield Text(x, y, "?", even(size * 0.9), Colour.NIGHT)


Choices = Mapping[Badge, Move]
"""Each of these moves is marked on the grid by its badge."""


def legend(position: Position, played: Move, better: Move) -> Iterator[Shape]:
    for badge, left, text in (
        (Badge.PLAYED, MARGIN, words.played_legend(position, played)),
        (Badge.BETTER, WIDTH // 2 + MARGIN, words.better_legend(better)),
    ):
        yield from badge.shapes(left + 21, HEADING_Y - 2, 42)
        size = size_to_fit(text, 36, WIDTH // 2 - MARGIN - 58)
        yield worded(left + 54, HEADING_Y - 2, text, size, badge.colour, Align.LEFT)
