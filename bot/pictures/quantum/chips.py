"""Quantum marks as chips: how they look, and where they sit within a square."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from bot.pictures.style import INKS, even
from bot.rules import Side, Square, mark_name
from bot.rules.quantum import QuantumMark
from render import Box, Colour, Cutout, Inset, Point, Scene, Shape, Text

_LARGEST = 82
_SMALLEST_NAMED = 50
"""A smaller chip shows its number without the letter."""
# Any smaller, and a chip's number cannot be read on a phone.
_NARROWEST, _LOWEST = 34, 23
_ROOMY = 46
"""Where three columns this wide fit, they look better than two columns of flattened chips."""
_ARRANGEMENTS = ((1, 1), (2, 2), (2, 3), (3, 3), (3, 4), (4, 4), (4, 5), (5, 5))
"""These are columns and rows, roomiest first."""


class Emphasis(IntEnum):
    PLAIN = auto()
    QUIET = auto()
    """Off the cycle, while there is one on a crowded grid."""
    LATEST = auto()
    COMING = auto()
    """This is the half-made move, in its first square."""
    CYCLE = auto()
    CLOSING = auto()
    """The mark that closed the cycle."""


_OWN_INK = (Emphasis.QUIET, Emphasis.LATEST, Emphasis.COMING, Emphasis.CLOSING)
"""Other bare numbers are white, which reads best when small."""


class Slot(NamedTuple):
    x: float
    y: float
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Seating:
    """Says where a square's marks sit. Those that would not be legible are counted in one slot."""

    slots: Mapping[int, Slot]
    """They are keyed by the mark's number."""
    overflow: tuple[Slot, int] | None
    centre: Point

    def linkable(self, number: int) -> Slot | None:
        """Return a mark's slot, unless it is not shown or other chips wall it in."""
        slot = self.slots.get(number)
        walled_in = slot and len(self.slots) > 1 and (slot.x, slot.y) == self.centre
        return None if walled_in else slot


@lru_cache(maxsize=4096)
def seat(
    square: Square, centre: Point, side: int, marks: tuple[QuantumMark, ...], linked: frozenset[int]
) -> Seating:
    """Seat each mark on the side that faces its twin, so that links stay short and apart."""
    offsets = list(_slots(side, len(marks)))
    shown = sorted(marks, key=lambda mark: (mark.number not in linked, -mark.number))

    def placed(slot: Slot) -> Slot:
        return Slot(centre[0] + slot.x, centre[1] + slot.y, slot.width, slot.height)

    overflow = None
    if len(shown) > len(offsets):
        overflow = placed(offsets.pop()), len(shown) - len(offsets)
        shown = shown[: len(offsets)]
    pulls = []
    for mark in shown:
        twin = mark.pair.twin_of(square)
        towards = complex(twin.column - square.column, twin.row - square.row)
        pulls.append(towards / (abs(towards) or 1) * (4 if mark.number in linked else 1))
    seats = zip(shown, _facing(pulls, offsets), strict=False)
    return Seating({mark.number: placed(slot) for mark, slot in seats}, overflow, centre)


def _facing(pulls: list[complex], slots: list[Slot]) -> list[Slot]:
    """Return the slots, reordered so that no swap would put the chips further along their pulls."""
    # The middle of a square is walled in by other chips, so the edges are filled first.
    worth = [
        [pull.real * x + pull.imag * y + abs(pull) * (abs(x) + abs(y)) / 4 for x, y, _, _ in slots]
        for pull in pulls
    ]
    worth += [[0] * len(slots)] * (len(slots) - len(pulls))
    order, swapped = list(range(len(slots))), True
    while swapped:
        swapped = False
        for one, another in combinations(range(len(slots)), 2):
            here, there, its, others = order[one], order[another], worth[one], worth[another]
            if its[there] - its[here] + others[here] - others[there] > 0.01:
                order[one], order[another], swapped = there, here, True
    return [slots[index] for index in order]


@cache
def _slots(side: int, count: int) -> tuple[Slot, ...]:
    """Return the roomiest legible arrangement of `count` chips around the square's centre."""
    room = side - max(6, side // 16)
    legible = [
        (columns, rows)
        for columns, rows in _ARRANGEMENTS
        if room / columns >= _NARROWEST and room / rows >= _LOWEST
    ]
    if room / 3 >= _ROOMY:
        legible.remove((2, 3))
    columns, rows = next((each for each in legible if each[0] * each[1] >= count), legible[-1])
    across, down = room / columns, room / rows
    if count == 1:
        width = height = even(min(_LARGEST, side * 0.62))
    else:
        width, height = (
            even(min(_LARGEST, pitch - max(2, pitch / 12))) for pitch in (across, down)
        )
    return tuple(
        Slot((column - (columns - 1) / 2) * across, (row - (rows - 1) / 2) * down, width, height)
        for row in range(rows)
        for column in range(columns)
    )


def chip(number: int, slot: Slot, emphasis: Emphasis) -> tuple[Shape, ...]:
    """X's chips are square and O's are round, so a bare number still tells whose it is."""
    side = Side.of_move(number)
    inks = INKS[side]
    rim, ground, ink = {
        Emphasis.PLAIN: (inks.bright, inks.shade, inks.bright),
        Emphasis.QUIET: (inks.ghost, inks.shade, inks.bright),
        Emphasis.LATEST: (Colour.WHITE, inks.bright, Colour.NIGHT),
        Emphasis.COMING: (inks.deep, Colour.PAPER, inks.deep),
        Emphasis.CYCLE: (Colour.GOLD, inks.shade, inks.bright),
        Emphasis.CLOSING: (Colour.GOLD, inks.bright, Colour.NIGHT),
    }[emphasis]
    x, y, width, height = slot.x, slot.y, slot.width, slot.height
    radius = height * 0.2 if side is Side.X else height / 2
    border = (2 if height < 48 else 3) + (rim in (Colour.WHITE, Colour.GOLD) and height > 30)
    if min(width, height) >= _SMALLEST_NAMED:
        scale = 0.58 if number < 10 else 0.52
        label = Text(x, y - height * 0.04, mark_name(number), even(height * scale), ink)
    else:
        size = min(height * 0.95, width * (0.8 if number < 10 else 0.68))
        label = Text(x, y, str(number), even(size), ink if emphasis in _OWN_INK else Colour.WHITE)
    return (
        Box(x, y, width, height, rim, radius),
        Box(x, y, width - 2 * border, height - 2 * border, ground, radius - border),
        label,
    )


@lru_cache(maxsize=4096)
def _chip_tile(number: int, width: int, height: int, emphasis: Emphasis, ground: Colour) -> Scene:
    slot = Slot(width / 2, height / 2, width, height)
    return Scene(width, height, chip(number, slot, emphasis), ground)


def seated_chip(
    number: int, slot: Slot, emphasis: Emphasis, ground: Colour, *, is_over_links: bool
) -> Inset:
    """Return a chip on a square of that colour, which is quicker to copy than to paint."""
    tile = _chip_tile(number, slot.width, slot.height, emphasis, ground)
    return (Cutout if is_over_links else Inset)(slot.x, slot.y, tile)


@lru_cache(maxsize=256)
def overflow_count(slot: Slot, count: int, ground: Colour) -> Inset:
    width, height = slot.width, slot.height
    ink = Colour.NIGHT if ground is Colour.PAPER else Colour.WHITE
    text = Text(width / 2, height / 2, f"+{count}", even(min(height, width * 0.6)), ink)
    return Inset(slot.x, slot.y, Scene(width, height, (text,), ground))
