"""Tells when two positions have the same marks, or nearly, however the grid is turned.

Nearness ignores the numbers of Quantum's marks, so another order of moves is no disguise.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from hashlib import blake2b
from math import comb, floor, log
from operator import attrgetter
from typing import Any, NamedTuple

from bot.rules import Move, Position, Quantum, Side, Square, Ultimate, history
from bot.rules.symmetry import SYMMETRIES, turned_move

_turned = cache(turned_move)

_EXTRA_MOVES = 2
"""A copy may have this many moves added, so that it can change sides or look ahead."""
_POSITIONS_FOR_EACH_MATCH = 8000
_VARIETY_FOR_A_DISGUISE, _VARIETY_FOR_EACH_DIFFERENCE = 20_000, 40
"""These three keep likenesses by chance under 1 in 200, which `ninefold bench gate` measures."""


class _Tolerance(NamedTuple):
    first_move: int
    """Games begin alike by chance, so none is told from another before this move."""
    differences: Callable[[Any], int]
    """A copy may lack this many of a position's marks. Below 0, nor may it change sides."""
    variety: Callable[[Any], int]
    """This estimates how many positions there are at the same stage, mirror images aside."""
    named_marks: Callable[[Any], Iterable[tuple[str, Move]]]
    """A position's key is made from these."""


def _ultimate_variety(position: Ultimate) -> int:
    return int(81 * 8 ** (position.move_number - 1)) // len(SYMMETRIES)


def _quantum_variety(position: Quantum) -> int:
    squares, free = position.size**2, len(position.open_squares)
    variety = comb(squares, free) * comb(squares - free, (squares - free) // 2)
    for side in Side:
        marks = sum(mark.side is side for mark in position.quantum_marks)
        variety *= comb(comb(free, 2) + marks, marks)
    return variety // len(SYMMETRIES)


def _quantum_differences(position: Quantum) -> int:
    """Allow fewer where there are few positions, as on 3×3 after a collapse."""
    spare = _quantum_variety(position) / _VARIETY_FOR_A_DISGUISE
    return min(position.move_number // 3, floor(log(spare, _VARIETY_FOR_EACH_DIFFERENCE)))


def _quantum_marks(position: Quantum) -> list[tuple[str, Move]]:
    """Classical marks keep their numbers, or strangers on a small grid would often share a key."""
    return [
        (str(position.classical_at(move)) if isinstance(move, Square) else side, move)
        for side, move in position.placed
    ]


_TERMS = {
    "ultimate": _Tolerance(
        6, lambda position: (position.move_number - 1) // 3, _ultimate_variety, attrgetter("placed")
    ),
    "quantum": _Tolerance(3, _quantum_differences, _quantum_variety, _quantum_marks),
}


def is_distinctive(position: Position) -> bool:
    """Tell whether enough has been played to tell this game from others."""
    return position.move_number >= _TERMS[position.family].first_move


def stage_of(position: Position) -> str:
    """Return how the keys of all positions with as many marks of each kind begin."""
    squares = sum(len(move.squares) for _, move in position.placed)
    return f"{position.variant} {position.move_number} {squares} "


def key_of(position: Position) -> str:
    """Return a name that only this position and its mirror images have.

    Keys are stored, so a change to them needs a migration.
    """
    marks = _TERMS[position.family].named_marks(position)
    codes = (_codes(name, move, position.size) for name, move in marks)
    return f"{stage_of(position)}{min(map(sum, zip(*codes, strict=True)), default=0):x}"


def guarded_key(position: Position) -> str | None:
    """Return the key under which a match at this position is kept from the engine, if it is."""
    return key_of(position) if is_distinctive(position) else None


def room_at_stage(position: Position) -> int:
    """Return how many matches can stand at this stage before one is often met by chance."""
    return max(1, _TERMS[position.family].variety(position) // _POSITIONS_FOR_EACH_MATCH)


def passes_through(game: Sequence[Position], target: Position) -> bool:
    """Tell whether any of a game's positions has the target's marks, on either side."""
    return _fewest_missing(game, target, _EXTRA_MOVES, swaps=(False, True)) == 0


def passes_near(game: Sequence[Position], target: Position) -> bool:
    """Tell whether a game passes through the target, or would if a few marks were changed."""
    if not is_distinctive(target):
        return False
    differences = _TERMS[target.family].differences(target)
    if differences < 0:  # One added mark is still a way to ask what that move is worth.
        return _fewest_missing(game, target, 1, swaps=(False,)) == 0
    return _fewest_missing(game, target, _EXTRA_MOVES, swaps=(False, True)) <= differences


def examine(
    position: Position, tests: Sequence[Callable[[Sequence[Position]], bool]], whole_game: bool
) -> tuple[int | None, dict[str, Position]]:
    """Return the index of the first test that a game meets, and its guarded positions by key.

    Only the last position has its key taken, unless `whole_game`.
    """
    game = list(history(position))
    met = next((index for index, test in enumerate(tests) if test(game)), None)
    judged = game if whole_game else game[-1:]
    return met, {key: each for each in judged if (key := guarded_key(each))}


def _fewest_missing(
    game: Sequence[Position], target: Position, extra_moves: int, swaps: Sequence[bool]
) -> int:
    """Count the target's marks that the game lacked at about that move, at the closest."""
    first = min(target.move_number, game[-1].move_number)
    reached = [
        set(position.placed)
        for position in game
        if first <= position.move_number <= target.move_number + extra_moves
    ]
    images = (
        {
            (side.other if is_swapped else side, _turned(move, target.size, way))
            for side, move in target.placed
        }
        for way in SYMMETRIES
        for is_swapped in swaps
    )
    return min(len(image - marks) for image in images for marks in reached)


@cache
def _codes(mark: str, move: Move, size: int) -> tuple[int, ...]:
    """Return a random-looking number for a mark, in each way that the grid can be turned."""
    names = (f"{mark}{turned_move(move, size, way)}" for way in SYMMETRIES)
    return tuple(int.from_bytes(blake2b(name.encode(), digest_size=6).digest()) for name in names)
