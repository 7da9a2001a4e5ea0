"""A record is a game's name followed by its moves: `quantum3 a1-c3 a1-c3 c3`."""

from collections.abc import Iterator
from functools import lru_cache

from bot.rules.core import Move, Pair, Position, Square
from bot.rules.errors import MoveError, UnreadableError
from bot.rules.quantum import SIZES, Quantum
from bot.rules.ultimate import Ultimate

_EMPTY_GRIDS: list[Position] = [Ultimate.start(), *map(Quantum.start, SIZES)]
_STARTS = {position.variant: position for position in _EMPTY_GRIDS}


def start(name: str) -> Position:
    """The empty position of the game with this name."""
    if name not in _STARTS:
        raise UnreadableError(f"A record starts with the game's name: {', '.join(_STARTS)}.")
    return _STARTS[name]


@lru_cache(maxsize=4096)
def read_move(word: str) -> Move:
    first, dash, second = word.partition("-")
    return Pair.of(Square.parse(first), Square.parse(second)) if dash else Square.parse(first)


def read_record(record: str) -> Position:
    name, *words = record.lower().split() or [""]
    position = start(name)
    for number, word in enumerate(words, 1):
        try:
            position = position.play(read_move(word))
        except MoveError as error:
            raise type(error)(f"Move {number} of the record: {error}") from None
    return position


def history(position: Position) -> Iterator[Position]:
    """Every position of a game, from the empty grid to this one."""
    earlier = start(position.variant)
    yield earlier
    for move in position.moves:
        earlier = earlier.play(move)
        yield earlier
