"""Reads games of Ultimate as other sites write them. Boards and cells count in reading order."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.core import Square
from bot.rules.ultimate import SQUARES


class Notation(Enum):
    OURS = auto()
    UTTT_AI = auto()
    CODINGAME = auto()
    BOARD_AND_CELL = auto()
    COMPASS = auto()


class Translation(NamedTuple):
    notation: Notation
    words: list[str]
    """Each is one of our squares, or is left as it was if it names none."""
    is_exact: bool
    """It is punctuated as that notation is, and no other."""


_COMPASS = "nw", "n", "ne", "w", "c", "e", "sw", "s", "se"
_POINT = "(?:[ns][we]?|[wce])"
_ACTION = re.compile(r"([xo]) ?(\d\d?)(?!\d)")
_BEARING = re.compile(rf"\b({_POINT}) ?[/.-] ?({_POINT})\b")
_TWO_DIGITS = re.compile(r"(?<!\d)(\d)([^\w\n;|]{0,3}?)(\d)(?!\d)")
_MOVE_NUMBER = re.compile(r"(?<![^\s,;])(\d+)(?:\.+(?!\d(?![-\d]))|[):](?!\d))")
"""In "5.1", the first digit is no move number."""
_SIDE = re.compile(r"\b[xo]:")
_NO_MOVE = re.compile(r"-1[ ,]+-1\b")


def translations(text: str) -> Iterator[Translation]:
    """Yield each way to read all of the text, which must be in small letters."""
    text = _without_move_numbers(_SIDE.sub(" ", text).strip(" .:`\r\n"))
    if actions := _all_of(text, _ACTION):
        words = [_action(each[0], each[1], "xo"[number % 2]) for number, each in enumerate(actions)]
        yield Translation(Notation.UTTT_AI, words, is_exact=True)
    if bearings := _all_of(text, _BEARING):
        words = [str(SQUARES[_COMPASS.index(b)][_COMPASS.index(c)]) for b, c in bearings]
        yield Translation(Notation.COMPASS, words, is_exact=True)
    moves = _NO_MOVE.sub(" ", text)
    pairs = _all_of(moves, _TWO_DIGITS)
    joints = {joint for _, joint, _ in pairs}
    if pairs[1:] or joints & {" ", "-"}:  # A lone number is more likely a day of the month.
        # With nothing but spaces, the pairs are not set apart as CodinGame's are.
        is_listed = len(pairs) == 1 or moves != text or bool(re.search(r"[,;\n]", text.strip()))
        yield _numbered(Notation.CODINGAME, pairs, _row_and_column, joints == {" "} and is_listed)
        yield _numbered(Notation.BOARD_AND_CELL, pairs, _board_and_cell, joints == {"-"})


def _without_move_numbers(text: str) -> str:
    """They are that only if they begin the text, and count from 1."""
    numbers = [*dict.fromkeys(_MOVE_NUMBER.findall(text))]
    is_counted = numbers == [str(each + 1) for each in range(len(numbers))]
    return _MOVE_NUMBER.sub(" ", text) if is_counted and _MOVE_NUMBER.match(text) else text


def _all_of(text: str, move: re.Pattern[str]) -> list[tuple[str, ...]]:
    """Return the moves' parts, or nothing if there is any other word."""
    return [] if re.search(r"\w", move.sub("", text)) else move.findall(text)


def _action(side: str, number: str, due: str) -> str:
    board, cell = divmod(int(number), 9)
    return str(SQUARES[board][cell]) if side == due and board < 9 else f"{side}:{number}"


def _numbered(
    notation: Notation,
    pairs: list[tuple[str, ...]],
    square: Callable[[int, int], Square | None],
    is_exact: bool,
) -> Translation:
    words = [str(square(int(one), int(other)) or f"{one}:{other}") for one, _, other in pairs]
    return Translation(notation, words, is_exact)


def _row_and_column(row: int, column: int) -> Square | None:
    return Square(row, column) if max(row, column) < 9 else None


def _board_and_cell(board: int, cell: int) -> Square | None:
    return SQUARES[board - 1][cell - 1] if board and cell else None
