"""Plays as a beginner, along its most promising line, overlooking the other side's."""

from bot.ai.answers import Choice
from bot.ai.dice import Dice
from bot.rules import Pair, Quantum, Side, Square
from bot.rules.quantum import grid_lines

_WANDER_PERCENT = 50


def choose(position: Quantum, dice: Dice) -> Choice:
    side = Side.of_move(position.next_number)
    if position.cycle:
        squares = position.cycle[-1].pair
        return Choice(
            max(squares, key=lambda s: (_result(position.play(s), side), dice.below(8))), 2
        )

    open_squares = position.open_squares
    line = () if dice.chance(_WANDER_PERCENT) else _favourite_line(position, side, dice)
    one = dice.pick([square for square in line if square in open_squares] or open_squares)
    another = dice.pick([square for square in open_squares if square != one])
    return Choice(Pair.of(one, another), 1)


def _result(position: Quantum, side: Side) -> int:
    if position.outcome is None or position.outcome.winner is None:
        return 0
    return 1 if position.outcome.winner is side else -1


def _favourite_line(position: Quantum, side: Side, dice: Dice) -> tuple[Square, ...]:
    """Return the unblocked line in which a side has most squares with a mark of either kind."""
    touched = {s for mark in position.quantum_marks if mark.side is side for s in mark.pair}

    def promise(line: tuple[Square, ...]) -> tuple[bool, int, int]:
        owners = [Side.of_move(number) for number in map(position.classical_at, line) if number]
        return side.other not in owners, len(owners) + len(touched & {*line}), dice.below(64)

    return max(grid_lines(position.size), key=promise)
