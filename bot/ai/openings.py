"""Each Daily's opening for each date, from shipped lists that `ninefold train` has vetted."""

from datetime import date
from functools import cache
from importlib.resources import files

from bot.rules import Move, Position, read_move, start
from bot.rules.daily import DAILY_RULES, MAIN_DAILY
from bot.rules.symmetry import SYMMETRIES, turned_move

OPENINGS_FILE = "openings.txt"


def daily_opening(day: date, family: str = MAIN_DAILY) -> Position:
    """The list is played through eight times, turned another way each time, before it repeats."""
    openings = shipped_openings(family)
    lap, index = divmod(day.toordinal(), len(openings))
    position = start(DAILY_RULES[family].variant)
    for move in openings[index]:
        position = position.play(turned_move(move, position.size, (lap + index) % len(SYMMETRIES)))
    return position


@cache
def shipped_openings(family: str) -> tuple[tuple[Move, ...], ...]:
    lines = files(f"{__package__}.{family}").joinpath(OPENINGS_FILE).read_text("ascii").splitlines()
    return tuple(tuple(map(read_move, line.split())) for line in lines)
