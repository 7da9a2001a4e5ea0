"""Writes figures on a grid's squares, such as the votes for each."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

from bot.pictures.style import pill
from bot.rules import Square
from render import Colour, Point, Shape


@dataclass(frozen=True, slots=True)
class Figures:
    by_square: Mapping[Square, str]
    leading: Collection[Square]
    """These stand out."""
    in_words: str
    """This says the same, for the alt text."""

    def shapes(self, place: Callable[[Square], Point], size: int) -> Iterator[Shape]:
        for square, text in self.by_square.items():
            if square in self.leading:
                yield from pill(*place(square), text, size + 4, Colour.NIGHT, Colour.GREEN)
            else:
                yield from pill(*place(square), text, size, Colour.NIGHT, Colour.WHITE)
