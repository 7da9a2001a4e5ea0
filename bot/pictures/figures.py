"""Writes figures on a grid's squares, such as the votes for each."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field

from bot.pictures.banner import Tone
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
    tones: Mapping[Square, Tone] = field(default_factory=dict)
    """These have a colour of their own."""

    def shapes(self, place: Callable[[Square], Point], size: int) -> Iterator[Shape]:
        for square, text in self.by_square.items():
            is_leading = square in self.leading
            usual = Colour.GREEN if is_leading else Colour.WHITE
            ground = self.tones[square].value if square in self.tones else usual
            yield from pill(*place(square), text, size + 4 * is_leading, Colour.NIGHT, ground)
