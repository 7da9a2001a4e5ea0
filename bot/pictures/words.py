"""A whole position in words: enough to play without seeing the picture."""

from collections.abc import Iterator
from enum import IntEnum

from bot.pictures.sentences import (
    collapse_in_words,
    describe_last_move,
    describe_outcome,
    last_mover,
    listed,
)
from bot.rules import Position, Quantum, Side, Square, Ultimate, mark_name
from bot.rules.quantum import grid
from bot.rules.ultimate import BOARD_NAMES, SQUARES, board_of, board_span

LONGEST_TEXT = 4000
LONGEST_ALT = 1024


class _Detail(IntEnum):
    """Each step down says the same in less room, or drops what can be worked out."""

    FULL = 3
    SHORT = 2
    TERSE = 1
    BARE = 0


def in_words(position: Position) -> str:
    """The complete position, a sentence or two to a line."""
    return _fitted(position, LONGEST_TEXT, "\n")


def alt_text(position: Position, selected: Square | None = None, lead: str = "") -> str:
    """The position within Discord's limit on alt text, after an optional first sentence."""
    lead = " ".join(filter(None, (lead, _selection(position, selected))))
    words = _fitted(position, LONGEST_ALT - len(lead) - 1, " ")
    return f"{lead} {words}".lstrip()


def _selection(position: Position, selected: Square | None) -> str:
    if selected is None:
        return ""
    if isinstance(position, Ultimate):
        return f"The {BOARD_NAMES[board_of(selected)]} board is picked."
    return f"{selected} is picked as the first square."


def _fitted(position: Position, limit: int, separator: str) -> str:
    for detail in _Detail:
        text = separator.join(filter(None, _sentences(position, detail)))
        if len(text) <= limit:
            return text
    return shortened(text, limit)


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: text.rindex(" ", 0, limit)] + "…"


def _sentences(position: Position, detail: _Detail) -> Iterator[str]:
    title = "Ultimate" if isinstance(position, Ultimate) else "Quantum"
    size = position.size
    yield f"{title} Tic-Tac-Toe, a1 top left to {Square(size - 1, size - 1)} bottom right."
    yield describe_last_move(position, last_mover(position))
    if position.outcome:
        winner = position.outcome.winner
        yield f"{f'{winner} won' if winner else 'The game is drawn'}. {describe_outcome(position)}"
    playing = position.outcome is None
    if isinstance(position, Ultimate):
        if playing:
            yield _ultimate_turn(position, detail)
        yield from (_board(position, board, detail) for board in range(9))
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


def _board(position: Ultimate, board: int, detail: _Detail) -> str:
    name = BOARD_NAMES[board].capitalize()
    if detail >= _Detail.SHORT:
        name += f" board, {board_span(board).replace('–', ' to ')}"
    if owner := position.owner_of(board):
        return f"{name}: taken by {owner}."
    if position.is_closed(board):
        return f"{name}: full, and nobody's."
    holding: dict[Side | None, list[str]] = {Side.X: [], Side.O: [], None: []}
    for square in SQUARES[board]:
        holding[position.mark_at(square)].append(str(square))
    parts = [f"{side} in {', '.join(holding[side])}" for side in Side if holding[side]]
    if parts and detail is _Detail.FULL:
        parts.append(f"empty {', '.join(holding[None])}")
    return f"{name}: {'; '.join(parts) or 'empty'}."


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
