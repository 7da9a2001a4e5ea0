"""A whole position in words: enough to play without seeing the picture."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from bot.pictures.sentences import (
    collapse_in_words,
    describe_last_move,
    describe_outcome,
    last_mover,
    listed,
)
from bot.rules import Position, Quantum, Side, Square, Ultimate, mark_name
from bot.rules.quantum import grid
from bot.rules.ultimate import BOARD_NAMES, FULL, HAS_LINE, MEMBERS, SQUARES, board_of, board_span

LONGEST_TEXT = 4000
LONGEST_ALT = 1024
_SQUARE_NAMES = tuple(tuple(map(str, squares)) for squares in SQUARES)


class _Detail(IntEnum):
    """Each step down says the same in less room, or drops what can be worked out."""

    FULL = 3
    SHORT = 2
    TERSE = 1
    BARE = 0


def in_words(position: Position, *, stopped: bool = False) -> str:
    """The complete position, a sentence or two to a line. If `stopped`, nobody is to move."""
    return _fitted(position, LONGEST_TEXT, "\n", stopped)


def alt_text(
    position: Position, selected: Square | None = None, lead: str = "", *, stopped: bool = False
) -> str:
    """The position within Discord's limit on alt text, after an optional first sentence.

    A game that was `stopped` early has nobody to move.
    """
    lead = " ".join(filter(None, (lead, _selection(position, selected))))
    words = _fitted(position, LONGEST_ALT - len(lead) - 1, " ", stopped)
    return f"{lead} {words}".lstrip()


def _selection(position: Position, selected: Square | None) -> str:
    if selected is None:
        return ""
    if isinstance(position, Ultimate):
        return f"The {BOARD_NAMES[board_of(selected)]} board is picked."
    return f"{selected} is picked as the first square."


def _fitted(position: Position, limit: int, separator: str, stopped: bool) -> str:
    for detail in _Detail:
        text = separator.join(filter(None, _sentences(position, detail, stopped)))
        if len(text) <= limit:
            return text
    return shortened(text, limit)


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: text.rindex(" ", 0, limit)] + "…"


def _sentences(position: Position, detail: _Detail, stopped: bool) -> Iterator[str]:
    title = "Ultimate" if isinstance(position, Ultimate) else "Quantum"
    size = position.size
    yield f"{title} Tic-Tac-Toe, a1 top left to {Square(size - 1, size - 1)} bottom right."
    yield describe_last_move(position, last_mover(position))
    if position.outcome:
        winner = position.outcome.winner
        yield f"{f'{winner} won' if winner else 'The game is drawn'}. {describe_outcome(position)}"
    playing = position.outcome is None and not stopped
    if isinstance(position, Ultimate):
        if playing:
            yield _ultimate_turn(position, detail)
        for board in range(9):
            yield _board(
                board, position.cells(Side.X, board), position.cells(Side.O, board), detail
            )
    elif isinstance(position, Quantum):
        if playing:
            yield from _quantum_turn(position, detail)
        yield _classical_marks(position, detail)
        yield _quantum_marks(position, detail)


def _ultimate_turn(position: Ultimate, detail: _Detail) -> str:
    lit = position.lit_boards
    if len(lit) == 1:
        squares = listed(position.legal_moves, "or")
        return f"{position.turn} to move in the {BOARD_NAMES[lit[0]]} board: {squares}."
    if len(lit) == 9 or detail < _Detail.SHORT:
        return f"{position.turn} to move, in any empty square of any open board."
    boards = listed((BOARD_NAMES[board] for board in lit), "or")
    return f"{position.turn} has a free move, in any empty square of the {boards} board."


@lru_cache(maxsize=4096)
def _board(board: int, crosses: int, noughts: int, detail: _Detail) -> str:
    """Cached, because a move changes only one board of the nine."""
    name = BOARD_NAMES[board].capitalize()
    if detail >= _Detail.SHORT:
        name += f" board, {board_span(board).replace('–', ' to ')}"
    if HAS_LINE[crosses] or HAS_LINE[noughts]:
        return f"{name}: taken by {Side.X if HAS_LINE[crosses] else Side.O}."
    empty = FULL & ~(crosses | noughts)
    if empty in (0, FULL):
        return f"{name}: {'empty' if empty else 'full, and drawn'}."
    groups = {"X in": crosses, "O in": noughts, "empty": empty if detail is _Detail.FULL else 0}
    parts = (
        f"{label} {', '.join(_SQUARE_NAMES[board][cell] for cell in MEMBERS[cells])}"
        for label, cells in groups.items()
        if cells
    )
    return f"{name}: {'; '.join(parts)}."


def _quantum_turn(position: Quantum, detail: _Detail) -> Iterator[str]:
    if not position.cycle:
        anywhere = detail < _Detail.FULL or not any(position.classical)
        squares = ", ".join(map(str, position.open_squares))
        where = "squares with no classical mark" if anywhere else f"of {squares}"
        yield f"{position.turn} to move: put {mark_name(position.next_number)} in any two {where}."
        return
    number, pair = position.cycle[-1]
    if detail >= _Detail.SHORT:
        yield f"The cycle is {listed(mark_name(mark.number) for mark in position.cycle)}."
    yield f"{position.turn} to choose where {mark_name(number)} collapses: {listed(pair, 'or')}."
    most_named = {_Detail.FULL: position.size**2, _Detail.SHORT: 8}.get(detail, 0)
    yield from (collapse_in_words(position, square, most_named) for square in pair)


def _classical_marks(position: Quantum, detail: _Detail) -> str:
    squares = zip(grid(position.size), position.classical, strict=True)
    marks = [(square, mark_name(number)) for square, number in squares if number]
    if not marks:
        return "No classical marks."
    joint, comma = (" in ", ", ") if detail >= _Detail.SHORT else (" ", " ")
    return f"Classical marks: {comma.join(f'{name}{joint}{square}' for square, name in marks)}."


def _quantum_marks(position: Quantum, detail: _Detail) -> str:
    if not position.quantum_marks:
        return "No quantum marks."
    form, comma = {
        _Detail.FULL: ("{} in {} and {}", "; "),
        _Detail.SHORT: ("{} {} {}", ", "),
        _Detail.TERSE: ("{} {} {}", " "),
        _Detail.BARE: ("{} {}{}", " "),
    }[detail]
    marks = (form.format(mark_name(number), *pair) for number, pair in position.quantum_marks)
    return f"Quantum marks: {comma.join(marks)}."
