"""Plays Quantum Tic-Tac-Toe, on grids from 3×3 to 8×8."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import auto
from functools import cache
from itertools import combinations
from typing import NamedTuple

from bot.rules.core import Move, Outcome, Pair, Reason, Side, Square, mark_name, write_record
from bot.rules.errors import AmbiguousError, CommonFault, Fault, IllegalError, UnreadableError
from bot.rules.typed import TypedSquare, read_squares

SIZES = range(3, 9)


class QuantumFault(Fault):
    TOO_MANY_SQUARES = auto()
    DOUBTFUL_DIGITS = auto()
    NO_SUCH_NUMBER = auto()
    ONE_SQUARE = auto()
    SAME_SQUARE = auto()
    CLASSICAL_SQUARE = auto()
    COLLAPSE_FIRST = auto()
    NOT_A_CANDIDATE = auto()


class QuantumMark(NamedTuple):
    number: int
    pair: Pair

    @property
    def side(self) -> Side:
        return Side.of_move(self.number)


class Line(NamedTuple):
    """A whole row, column or diagonal of one side's classical marks."""

    highest: int
    side: Side
    squares: tuple[Square, ...]


class Push(NamedTuple):
    """In a collapse, one mark takes a square, and so sends another there to its twin."""

    by: int
    out_of: Square
    number: int
    into: Square


@cache
def grid(size: int) -> tuple[Square, ...]:
    """Return every square, in reading order."""
    return tuple(Square(row, column) for row in range(size) for column in range(size))


@cache
def grid_lines(size: int) -> tuple[tuple[Square, ...], ...]:
    """Return the rows, the columns and the two main diagonals."""
    steps = range(size)
    return (
        *(tuple(Square(row, column) for column in steps) for row in steps),
        *(tuple(Square(row, column) for row in steps) for column in steps),
        tuple(Square(step, step) for step in steps),
        tuple(Square(step, size - 1 - step) for step in steps),
    )


@dataclass(frozen=True, slots=True)
class Quantum:
    size: int
    classical: tuple[int, ...]
    """The number of each square's classical mark, or 0, in reading order."""
    quantum_marks: tuple[QuantumMark, ...] = ()
    """The oldest comes first."""
    moves: tuple[Move, ...] = ()
    next_number: int = 1
    cycle: tuple[QuantumMark, ...] = ()
    """The marks around a cycle that awaits its collapse, ending with the one that closed it."""
    last_square: Square | None = None
    """This square was left over, and became classical by itself."""
    outcome: Outcome | None = None

    @staticmethod
    def start(size: int = 3) -> Quantum:
        if size not in SIZES:
            raise ValueError(f"Quantum is played on sizes {SIZES[0]} to {SIZES[-1]}, not {size}.")
        return Quantum(size, (0,) * size**2)

    @property
    def family(self) -> str:
        return "quantum"

    @property
    def variant(self) -> str:
        return f"{self.family}{self.size}"

    @property
    def movers(self) -> tuple[Side, ...]:
        """Whoever chooses a collapse also places the next mark."""
        side, movers = Side.X, []
        for move in self.moves:
            movers.append(side)
            if isinstance(move, Pair):
                side = side.other
        return tuple(movers)

    @property
    def placed(self) -> tuple[tuple[Side, Move], ...]:
        numbered = zip(grid(self.size), self.classical, strict=True)
        classical = ((Side.of_move(number), square) for square, number in numbered if number)
        return *classical, *((mark.side, mark.pair) for mark in self.quantum_marks)

    @property
    def move_number(self) -> int:
        return self.next_number - 1

    @property
    def just_collapsed(self) -> Square | None:
        """Return the square that was chosen, if the latest move was a collapse."""
        return self.moves[-1] if self.moves and isinstance(self.moves[-1], Square) else None

    @property
    def record(self) -> str:
        return write_record(self.variant, self.moves)

    @property
    def turn(self) -> Side | None:
        return None if self.outcome else Side.of_move(self.next_number)

    @property
    def open_squares(self) -> tuple[Square, ...]:
        """Return the squares that hold no classical mark."""
        squares = zip(grid(self.size), self.classical, strict=True)
        return tuple(square for square, number in squares if not number)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.outcome:
            return ()
        if self.cycle:
            return tuple(self.cycle[-1].pair)
        return tuple(Pair(*squares) for squares in combinations(self.open_squares, 2))

    @property
    def lines(self) -> tuple[Line, ...]:
        """Return every finished line, the winning one first."""
        found = []
        for squares in grid_lines(self.size):
            if not all(map(self.classical_at, squares)):
                continue
            numbers = [self.classical_at(square) for square in squares]
            if len({number % 2 for number in numbers}) == 1:
                found.append(Line(max(numbers), Side.of_move(numbers[0]), squares))
        return tuple(sorted(found))

    @property
    def deciding_lines(self) -> tuple[Line, Line]:
        """Return the winner's earliest line and the loser's, where both sides have one."""
        first, *others = self.lines
        return first, next(line for line in others if line.side is not first.side)

    def classical_at(self, square: Square) -> int:
        """Return the number of the classical mark in a square, or 0."""
        return self.classical[square.row * self.size + square.column]

    def quantum_at(self, square: Square) -> tuple[QuantumMark, ...]:
        return tuple(mark for mark in self.quantum_marks if square in mark.pair)

    def can_select(self, square: Square) -> bool:
        return not (self.outcome or self.cycle) and square in self.open_squares

    def moves_from(self, selected: Square | None) -> tuple[Move, ...]:
        return tuple(move for move in self.legal_moves if selected in (None, *move.squares))

    def group_of(self, square: Square) -> list[QuantumMark]:
        """Return the marks that are entangled with a square, however distantly."""
        return [path[-1] for path in self._paths_from(square).values() if path]

    def pushes(self, chosen: Square) -> list[Push]:
        """Return what a collapse into that square does, with each push after its cause."""
        found = []
        for square, path in sorted(self._paths_from(chosen).items(), key=lambda each: each[1])[1:]:
            *_, cause, pushed = self.cycle[-1], *path
            found.append(Push(cause.number, pushed.pair.twin_of(square), pushed.number, square))
        return found

    def selection_for(self, move: Move) -> None:
        return None

    @property
    def has_points(self) -> bool:
        return False

    def score(self, side: Side) -> None:
        return None

    def play(self, move: Move) -> Quantum:
        move = self._require_legal(move)
        return self._place(move) if isinstance(move, Pair) else self._collapse(move)

    def parse(self, typed: str, selected: Square | None = None) -> Move:
        if self.outcome:
            raise IllegalError(CommonFault.GAME_OVER)
        named = read_squares(self, typed, selected)
        if len(named) == 1 and isinstance(named[0], int) and not self.cycle:
            named = self._split_digits(named[0])
        if len(named) > 2:
            raise UnreadableError(QuantumFault.TOO_MANY_SQUARES, self)
        squares = [self._square_named(each) for each in named]
        if selected and len(squares) == 1:
            squares.append(selected)
        return self._require_legal(Pair.of(*squares) if len(squares) == 2 else squares[0])

    def _split_digits(self, number: int) -> tuple[int, ...]:
        """Read 19 as squares 1 and 9, unless the grid is large enough to leave a doubt."""
        digits, last = str(number), self.size**2
        readings: list[tuple[int, ...]] = [(number,)] if number <= last else []
        for cut in range(1, len(digits)):
            one, another = int(digits[:cut]), int(digits[cut:])
            if digits[cut] != "0" and max(one, another) <= last:
                readings.append((one, another))
        if len(readings) > 1:
            raise AmbiguousError(QuantumFault.DOUBTFUL_DIGITS, self, number=number)
        return readings[0] if readings else (number,)

    def _square_named(self, typed: TypedSquare) -> Square:
        if isinstance(typed, Square):
            return typed
        if not 1 <= typed <= self.size**2:
            raise IllegalError(QuantumFault.NO_SUCH_NUMBER, self, last=self.size**2)
        return grid(self.size)[typed - 1]

    def _require_legal(self, move: Move) -> Move:
        if self.outcome:
            raise IllegalError(CommonFault.GAME_OVER)
        for square in move.squares:
            square.require_on_grid(self.size)
        return self._require_collapse(move) if self.cycle else self._require_pair(move)

    def _require_collapse(self, move: Move) -> Square:
        if isinstance(move, Pair):
            raise IllegalError(QuantumFault.COLLAPSE_FIRST, self)
        number, pair = self.cycle[-1]
        if move not in pair:
            mark = mark_name(number)
            raise IllegalError(QuantumFault.NOT_A_CANDIDATE, self, square=move, mark=mark)
        return move

    def _require_pair(self, move: Move) -> Pair:
        if isinstance(move, Square):
            raise IllegalError(QuantumFault.ONE_SQUARE, self, square=move)
        if move.first == move.second:
            raise IllegalError(QuantumFault.SAME_SQUARE, self)
        for square in move:
            if number := self.classical_at(square):
                mark = mark_name(number)
                raise IllegalError(QuantumFault.CLASSICAL_SQUARE, self, square=square, mark=mark)
        return Pair.of(*move)

    def _place(self, pair: Pair) -> Quantum:
        mark = QuantumMark(self.next_number, pair)
        path = self._paths_from(pair.first).get(pair.second)
        return Quantum(
            self.size,
            self.classical,
            quantum_marks=(*self.quantum_marks, mark),
            moves=(*self.moves, pair),
            next_number=self.next_number + 1,
            cycle=(*path, mark) if path else (),
        )

    def _paths_from(self, root: Square) -> dict[Square, tuple[QuantumMark, ...]]:
        """Return the chain of marks from `root` to each square of its group, with a cycle open."""
        marks_in = defaultdict(list)
        for mark in self.quantum_marks[:-1] if self.cycle else self.quantum_marks:
            first, second = mark.pair
            marks_in[first].append(mark)
            marks_in[second].append(mark)
        paths: dict[Square, tuple[QuantumMark, ...]] = {root: ()}
        frontier = [root]
        while frontier:
            square = frontier.pop()
            for mark in marks_in[square]:
                twin = mark.pair.twin_of(square)
                if twin not in paths:
                    paths[twin] = (*paths[square], mark)
                    frontier.append(twin)
        return paths

    def _collapse(self, chosen: Square) -> Quantum:
        # Every other mark of the group is pushed away from the chosen square.
        group = self._paths_from(chosen)
        classical = list(self.classical)
        for square, path in group.items():
            mark = path[-1] if path else self.cycle[-1]
            classical[square.row * self.size + square.column] = mark.number
        return replace(
            self,
            classical=tuple(classical),
            quantum_marks=tuple(m for m in self.quantum_marks if m.pair.first not in group),
            moves=(*self.moves, chosen),
            cycle=(),
        )._judged()

    def _judged(self) -> Quantum:
        if lines := self.lines:
            contested = any(line.side is not lines[0].side for line in lines)
            reason = Reason.EARLIER_LINE if contested else Reason.LINE
            return replace(self, outcome=Outcome(lines[0].side, reason))
        if self.classical.count(0) == 1:
            filled = tuple(number or self.size**2 for number in self.classical)
            return replace(self, classical=filled, last_square=self.open_squares[0])._judged()
        if all(self._is_blocked(squares) for squares in grid_lines(self.size)):
            return replace(self, outcome=Outcome(None, Reason.NO_LINE_LEFT))
        return self

    def _is_blocked(self, line: tuple[Square, ...]) -> bool:
        return len({number % 2 for number in map(self.classical_at, line) if number}) == 2


EMPTY_GRIDS = tuple(map(Quantum.start, SIZES))
