"""Plays as the Quantum Daily's opponent.

It builds its own lines, and sees a threat only at the last moment.

Stored Dailies name its version, so one is never edited: add another. It uses only integers.
"""

from collections import Counter
from collections.abc import Callable

from bot.ai.dice import Dice
from bot.rules import Move, Pair, Quantum, Side, Square
from bot.rules.quantum import grid_lines

_WORTH_BY_MARKS = (1, 2, 4, 8, 8)
"""This is a square's worth for each open line through it, by how many of its squares are touched.
"""
_NOISE = 3


def _version_1(position: Quantum, dice: Dice) -> Move:
    side = Side.of_move(position.next_number)
    if position.cycle:
        return max(position.legal_moves, key=lambda s: _merit(position.play(s), side, dice))
    if win := _winning_pair(position):
        return win
    worth = _worth_of_squares(position, side)

    def appeal(move: Move) -> int:
        return sum(worth[square] for square in move.squares) + dice.below(_NOISE)

    ranked = sorted(position.legal_moves, key=appeal, reverse=True)
    return next((move for move in ranked if not _loses(position.play(move))), ranked[0])


VERSIONS: dict[int, Callable[[Quantum, Dice], Move]] = {1: _version_1}


def _merit(position: Quantum, side: Side, dice: Dice) -> tuple[int, int, int]:
    """Return the merit of a collapse that `side` could choose."""
    if position.outcome:
        return {side: 2, None: 0, side.other: -2}[position.outcome.winner], 0, 0
    lead = len(_open_lines(position, side)) - len(_open_lines(position, side.other))
    return bool(_winning_pair(position)), lead, dice.below(_NOISE)


def _loses(position: Quantum) -> bool:
    """Tell whether the side that is now to move can win on this turn."""
    if not position.cycle:
        return bool(_winning_pair(position))
    return any(
        after.outcome.winner is position.turn if after.outcome else _loses(after)
        for after in map(position.play, position.legal_moves)
    )


def _winning_pair(position: Quantum) -> Pair | None:
    """Return a pair that closes a cycle, and makes a line however that collapses."""
    side, groups = Side.of_move(position.next_number), _groups(position)
    for line in _open_lines(position, side):
        needed = {groups[square] for square in line if square in groups}
        members = [square for square, group in groups.items() if {group} == needed]
        winning = [
            square
            for square, other in zip(members, members[1:] + members[:1], strict=True)
            if square != other
            and (outcome := position.play(Pair.of(square, other)).play(square).outcome)
            and outcome.winner is side
        ]
        if len(winning) > 1:
            return Pair.of(*winning[:2])
    return None


def _groups(position: Quantum) -> dict[Square, Square]:
    """Return, for each open square, one square that stands for all those entangled with it."""
    groups = {square: square for square in position.open_squares}
    for _, (first, second) in position.quantum_marks:
        kept, merged = groups[first], groups[second]
        groups = {square: kept if group == merged else group for square, group in groups.items()}
    return groups


def _open_lines(position: Quantum, side: Side) -> list[tuple[Square, ...]]:
    blocked = {move for owner, move in position.placed if owner is not side}
    return [line for line in grid_lines(position.size) if blocked.isdisjoint(line)]


def _worth_of_squares(position: Quantum, side: Side) -> Counter[Square]:
    touched = {s for owner, move in position.placed if owner is side for s in move.squares}
    worth: Counter[Square] = Counter()
    for line in _open_lines(position, side):
        for square in line:
            worth[square] += _WORTH_BY_MARKS[len(touched.intersection(line))]
    return worth
