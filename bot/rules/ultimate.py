"""Plays Ultimate Tic-Tac-Toe.

Boards, and the cells within a board, are numbered 0 to 8 in reading order. A set of either is a
9-bit mask.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import auto

from bot.rules.core import Move, Outcome, Reason, Side, Square, write_record
from bot.rules.errors import AmbiguousError, CommonFault, Fault, IllegalError, UnreadableError
from bot.rules.typed import read_squares

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
LINE_MASKS = tuple(sum(1 << cell for cell in line) for line in LINES)
FULL = 0b111_111_111
HAS_LINE = tuple(any(mask & line == line for line in LINE_MASKS) for mask in range(FULL + 1))
MEMBERS = tuple(tuple(bit for bit in range(9) if mask >> bit & 1) for mask in range(FULL + 1))
_COMPLETIONS = tuple(
    sum(1 << cell for cell in MEMBERS[FULL & ~mask] if HAS_LINE[mask | 1 << cell])
    for mask in range(FULL + 1)
)
"""Each of these cells would give a line to the mask that is its index."""
SQUARES = tuple(
    tuple(Square(board // 3 * 3 + cell // 3, board % 3 * 3 + cell % 3) for cell in range(9))
    for board in range(9)
)
"""This is indexed by small board and then by cell."""
WIN_POINTS = 100
DRAW_POINTS = 50
PAR_MARKS = 40
"""A win earns one more point for each mark under this."""


class UltimateFault(Fault):
    SEVERAL_SQUARES = auto()
    SEVERAL_LIT_BOARDS = auto()
    NO_SUCH_CELL = auto()
    TWO_NUMBERS = auto()
    PAIR = auto()
    CLOSED_BOARD = auto()
    UNLIT_BOARD = auto()
    OCCUPIED = auto()


def board_of(square: Square) -> int:
    return square.row // 3 * 3 + square.column // 3


def cell_of(square: Square) -> int:
    """Return a square's place in its board, which is also the board that it sends the reply to."""
    return square.row % 3 * 3 + square.column % 3


def board_span(board: int) -> str:
    """Return a board by its corners: d4–f6."""
    return f"{SQUARES[board][0]}–{SQUARES[board][8]}"


@dataclass(frozen=True, slots=True)
class Ultimate:
    """Each pair of masks is X's, then O's."""

    moves: tuple[Square, ...] = ()
    marks: tuple[int, int] = (0, 0)
    """Each side has 81 bits, of which a square's is `9 * board + cell`."""
    taken: tuple[int, int] = (0, 0)
    possible: tuple[int, int] = (FULL, FULL)
    """A side has taken these small boards, or still could."""
    closed: int = 0
    outcome: Outcome | None = None

    @staticmethod
    def start() -> Ultimate:
        return Ultimate()

    @property
    def family(self) -> str:
        return "ultimate"

    @property
    def variant(self) -> str:
        return self.family

    @property
    def size(self) -> int:
        return 9

    @property
    def movers(self) -> tuple[Side, ...]:
        return tuple(map(Side.of_move, range(1, self.move_number + 1)))

    @property
    def placed(self) -> tuple[tuple[Side, Square], ...]:
        return tuple(zip(self.movers, self.moves, strict=True))

    @property
    def move_number(self) -> int:
        return len(self.moves)

    @property
    def record(self) -> str:
        return write_record(self.variant, self.moves)

    @property
    def turn(self) -> Side | None:
        return None if self.outcome else Side.of_move(len(self.moves) + 1)

    @property
    def free_move(self) -> bool:
        """Tell whether the side to move may choose its board."""
        return not self.moves or bool(self.closed >> cell_of(self.moves[-1]) & 1)

    @property
    def lit_boards(self) -> tuple[int, ...]:
        if self.outcome:
            return ()
        return MEMBERS[FULL & ~self.closed] if self.free_move else (cell_of(self.moves[-1]),)

    @property
    def legal_moves(self) -> tuple[Square, ...]:
        empty = ~(self.marks[0] | self.marks[1])
        return tuple(
            sorted(
                SQUARES[board][cell]
                for board in self.lit_boards
                for cell in MEMBERS[empty >> 9 * board & FULL]
            )
        )

    @property
    def winning_line(self) -> tuple[int, int, int] | None:
        """Return the three boards that won the game."""
        return _line_in(self.taken[0]) or _line_in(self.taken[1])

    def cells(self, side: Side, board: int) -> int:
        """Return the mask of a side's marks in one board."""
        return self.marks[side is Side.O] >> 9 * board & FULL

    def mark_at(self, square: Square) -> Side | None:
        bit = 1 << 9 * board_of(square) + cell_of(square)
        return Side.X if self.marks[0] & bit else Side.O if self.marks[1] & bit else None

    def owner_of(self, board: int) -> Side | None:
        bit = 1 << board
        return Side.X if self.taken[0] & bit else Side.O if self.taken[1] & bit else None

    def is_closed(self, board: int) -> bool:
        return bool(self.closed >> board & 1)

    def takers(self, side: Side, board: int) -> tuple[Square, ...]:
        """Return the squares with which a side would take that board, if it could play there."""
        free = 0 if self.is_closed(board) else ~self.cells(side.other, board)
        cells = MEMBERS[_COMPLETIONS[self.cells(side, board)] & free]
        return tuple(SQUARES[board][cell] for cell in cells)

    def mark_count(self, side: Side) -> int:
        return self.marks[side is Side.O].bit_count()

    def can_select(self, square: Square) -> bool:
        """Any of a lit board's squares picks that board."""
        return square.is_on_grid(9) and board_of(square) in self.lit_boards

    def moves_from(self, selected: Square | None) -> tuple[Square, ...]:
        boards = (board_of(selected),) if selected else self.lit_boards
        return tuple(move for move in self.legal_moves if board_of(move) in boards)

    def selection_for(self, move: Move) -> Square | None:
        return move.squares[0] if len(self.lit_boards) > 1 else None

    @property
    def has_points(self) -> bool:
        return True

    def score(self, side: Side) -> int | None:
        if self.outcome is None:
            return None
        if self.outcome.winner is None:
            return DRAW_POINTS
        if self.outcome.winner is not side:
            return 0
        return WIN_POINTS + max(0, PAR_MARKS - self.mark_count(side))

    def play(self, move: Move) -> Ultimate:
        square = self._require_legal(move)
        mover = len(self.moves) % 2
        board = board_of(square)
        bit = 1 << board
        marks, taken, possible = list(self.marks), list(self.taken), list(self.possible)
        marks[mover] |= 1 << 9 * board + cell_of(square)
        mine = marks[mover] >> 9 * board & FULL
        theirs = marks[1 - mover] >> 9 * board & FULL

        closed = self.closed
        if HAS_LINE[mine]:
            taken[mover] |= bit
        if HAS_LINE[mine] or mine | theirs == FULL:
            closed |= bit
        if HAS_LINE[mine] or not HAS_LINE[FULL & ~mine]:
            possible[1 - mover] &= ~bit

        outcome = None
        if HAS_LINE[taken[mover]]:
            outcome = Outcome(Side.O if mover else Side.X, Reason.LINE)
        elif not (HAS_LINE[possible[0]] or HAS_LINE[possible[1]]):
            outcome = Outcome(None, Reason.NO_LINE_LEFT)
        return Ultimate(
            (*self.moves, square),
            (marks[0], marks[1]),
            (taken[0], taken[1]),
            (possible[0], possible[1]),
            closed,
            outcome,
        )

    def parse(self, typed: str, selected: Square | None = None) -> Square:
        if self.outcome:
            raise IllegalError(CommonFault.GAME_OVER)
        match read_squares(self, typed):
            case [Square() as square]:
                return self._require_legal(square)
            case [int() as number] if 1 <= number <= 9:
                boards = (board_of(selected),) if selected else self.lit_boards
                if len(boards) > 1:
                    raise AmbiguousError(UltimateFault.SEVERAL_LIT_BOARDS, self, number=number)
                return self._require_legal(SQUARES[boards[0]][number - 1])
            case [int() as number] if not 11 <= number <= 99:
                raise IllegalError(UltimateFault.NO_SUCH_CELL, self)
            case [int()] | [int(), int()]:
                raise AmbiguousError(UltimateFault.TWO_NUMBERS, self)
        raise UnreadableError(UltimateFault.SEVERAL_SQUARES, self)

    def _require_legal(self, move: Move) -> Square:
        if self.outcome:
            raise IllegalError(CommonFault.GAME_OVER)
        if not isinstance(move, Square):
            raise IllegalError(UltimateFault.PAIR, self)
        move.require_on_grid(9)
        if board_of(move) not in self.lit_boards:
            fault = UltimateFault.CLOSED_BOARD if self.free_move else UltimateFault.UNLIT_BOARD
            raise IllegalError(fault, self, square=move)
        if side := self.mark_at(move):
            raise IllegalError(UltimateFault.OCCUPIED, self, square=move, side=side)
        return move


EMPTY_GRIDS = (Ultimate.start(),)


def _line_in(mask: int) -> tuple[int, int, int] | None:
    lines = (line for line, bits in zip(LINES, LINE_MASKS, strict=True) if mask & bits == bits)
    return next(lines, None)
