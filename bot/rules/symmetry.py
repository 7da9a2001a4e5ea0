"""Lists the eight ways to turn and mirror a square grid."""

from bot.rules.core import Move, Pair, Position, Side, Square

SYMMETRIES = range(8)


def turned(square: Square, size: int, symmetry: int) -> Square:
    row = size - 1 - square.row if symmetry & 1 else square.row
    column = size - 1 - square.column if symmetry & 2 else square.column
    return Square(column, row) if symmetry & 4 else Square(row, column)


def turned_move(move: Move, size: int, symmetry: int) -> Move:
    squares = [turned(square, size, symmetry) for square in move.squares]
    return Pair.of(*squares) if isinstance(move, Pair) else squares[0]


def images(position: Position) -> set[frozenset[tuple[Side, Move]]]:
    """Return where each side's marks stand, however the grid is turned."""
    placed, size = position.placed, position.size
    return {
        frozenset((side, turned_move(move, size, symmetry)) for side, move in placed)
        for symmetry in SYMMETRIES
    }


def turned_indices(size: int, symmetry: int) -> list[int]:
    """Return where each square goes, with squares counted in reading order."""
    squares = (turned(Square(*divmod(index, size)), size, symmetry) for index in range(size * size))
    return [row * size + column for row, column in squares]
