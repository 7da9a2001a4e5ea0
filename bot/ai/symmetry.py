"""The eight ways to turn and mirror a square grid."""

from bot.rules import Square

SYMMETRIES = range(8)


def turned(square: Square, size: int, symmetry: int) -> Square:
    row = size - 1 - square.row if symmetry & 1 else square.row
    column = size - 1 - square.column if symmetry & 2 else square.column
    return Square(column, row) if symmetry & 4 else Square(row, column)


def turned_indices(size: int, symmetry: int) -> list[int]:
    """Where each square goes, with squares counted in reading order."""
    squares = (turned(Square(*divmod(index, size)), size, symmetry) for index in range(size * size))
    return [row * size + column for row, column in squares]
