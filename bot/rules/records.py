"""A record is a variant followed by its moves: `quantum3 a1-c3 a1-c3 c3`."""

from collections.abc import Iterator
from functools import lru_cache

from bot.rules.core import Move, Pair, Position, Square
from bot.rules.errors import MoveError
from bot.rules.families import start


@lru_cache(maxsize=4096)
def read_move(word: str) -> Move:
    first, dash, second = word.partition("-")
    return Pair.of(Square.parse(first), Square.parse(second)) if dash else Square.parse(first)


def read_record(record: str) -> Position:
    variant, *words = record.lower().split() or [""]
    position = start(variant)
    for number, word in enumerate(words, 1):
        try:
            position = position.play(read_move(word))
        except MoveError as error:
            error.number_in_record = number
            raise
    return position


def history(position: Position) -> Iterator[Position]:
    """Return every position of a game, from the empty grid to this one."""
    earlier = start(position.variant)
    yield earlier
    for move in position.moves:
        earlier = earlier.play(move)
        yield earlier
