"""A record is a variant followed by its moves: `quantum3 a1-c3 a1-c3 c3`."""

import copyreg
from collections import OrderedDict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from bot.rules.core import Move, Pair, Position, Square
from bot.rules.errors import MoveError
from bot.rules.families import start
from bot.rules.quantum import Quantum
from bot.rules.ultimate import Ultimate

_MOST_NEW_MOVES = 5
_REMEMBERED = 2000
_recent = OrderedDict[str, Position]()
"""This holds the latest position of each of so many games, by its record."""


@lru_cache(maxsize=4096)
def read_move(word: str) -> Move:
    first, dash, second = word.partition("-")
    return Pair.of(Square.parse(first), Square.parse(second)) if dash else Square.parse(first)


def read_record(record: str) -> Position:
    """Play a record's moves. One that goes on from a recent record takes up where that left off."""
    variant, *words = record.lower().split() or [""]
    lengths = range(len(words), max(0, len(words) - _MOST_NEW_MOVES), -1)
    known = (_recent.pop(" ".join((variant, *words[:length])), None) for length in lengths)
    position = next(filter(None, known), None) or start(variant)
    for number, word in enumerate(words[len(position.moves) :], len(position.moves) + 1):
        try:
            position = position.play(read_move(word))
        except MoveError as error:
            error.number_in_record = number
            raise
    _recent[" ".join((variant, *words))] = position
    if len(_recent) > _REMEMBERED:
        _recent.popitem(last=False)
    return position


def history(position: Position) -> Iterator[Position]:
    """Return every position of a game, from the empty grid to this one."""
    earlier = start(position.variant)
    yield earlier
    for move in position.moves:
        earlier = earlier.play(move)
        yield earlier


def position_after(position: Position, moves: int) -> Position:
    """Return it as it stood after that many moves, or after all that it has."""
    *_, reached = islice(history(position), max(0, moves) + 1)
    return reached


def _for_pickling(position: Position) -> tuple[Callable[[str], Any], tuple[str]]:
    """A position goes to a worker process as its record, which is far quicker than its parts."""
    return read_record, (position.record,)


copyreg.pickle(Quantum, _for_pickling)
copyreg.pickle(Ultimate, _for_pickling)
