"""The Daily's opening for each date, from a shipped list that master has vetted."""

from datetime import date
from functools import cache
from importlib.resources import files

from bot.ai.symmetry import SYMMETRIES, turned
from bot.rules import Square, Ultimate

OPENINGS_FILE = "openings.txt"


def daily_opening(day: date) -> Ultimate:
    """The list is played through eight times, turned another way each time, before it repeats."""
    openings = shipped_openings()
    lap, index = divmod(day.toordinal(), len(openings))
    position = Ultimate.start()
    for square in openings[index]:
        position = position.play(turned(square, position.size, (lap + index) % len(SYMMETRIES)))
    return position


@cache
def shipped_openings() -> tuple[tuple[Square, ...], ...]:
    lines = files(__package__).joinpath(OPENINGS_FILE).read_text("ascii").splitlines()
    return tuple(tuple(map(Square.parse, line.split())) for line in lines)
