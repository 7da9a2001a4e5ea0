"""Short plain sentences about what happened, for messages and for alt text."""

from collections.abc import Iterable, Iterator

from bot.rules import Pair, Position, Quantum, Reason, Side, Square, Ultimate, mark_name
from bot.rules.quantum import Line
from bot.rules.ultimate import BOARD_NAMES, board_of

_MOST_MARKS_NAMED = 6


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """a1, b2 and c3."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def last_mover(position: Position) -> Side:
    return next((side for side, _ in deeds(position)), Side.O)


def move_number(position: Position) -> int:
    """Of the latest move. In Quantum it is the newest mark's, since a collapse has none."""
    return position.next_number - 1 if isinstance(position, Quantum) else len(position.moves)


def just_collapsed(position: Position) -> bool:
    last = position.moves[-1] if position.moves else None
    return isinstance(position, Quantum) and isinstance(last, Square)


def describe_last_move(position: Position, who: str) -> str:
    """What `who` just did, in the past tense. Empty before the first move."""
    return next((f"{who} {deed}." for _, deed in deeds(position)), "")


def deeds(position: Position) -> Iterator[tuple[Side, str]]:
    """Who made each move and what it did, latest first, without replaying the game."""
    if isinstance(position, Ultimate):
        return _ultimate_deeds(position)
    assert isinstance(position, Quantum)
    return _quantum_deeds(position)


def _ultimate_deeds(position: Ultimate) -> Iterator[tuple[Side, str]]:
    played_in_later = set()
    for number in range(len(position.moves), 0, -1):
        move = position.moves[number - 1]
        board = board_of(move)
        effect = "" if board in played_in_later else _effect_on_board(position, board)
        played_in_later.add(board)
        yield Side.of_move(number), f"played {move}{effect}"


def _effect_on_board(position: Ultimate, board: int) -> str:
    """Of the last move in that board."""
    if position.owner_of(board):
        return f" and took the {BOARD_NAMES[board]} board"
    if position.is_closed(board):
        return f" and filled the {BOARD_NAMES[board]} board, which goes to neither side"
    return ""


def _quantum_deeds(position: Quantum) -> Iterator[tuple[Side, str]]:
    number, closed_cycle = position.next_number - 1, bool(position.cycle)
    for move in reversed(position.moves):
        name = mark_name(number)
        if isinstance(move, Pair):
            closing = ", closing a cycle" if closed_cycle else ""
            yield Side.of_move(number), f"put {name} in {move.first} and {move.second}{closing}"
            number -= 1
        else:
            yield Side.of_move(number).other, f"collapsed {name} into {move}"
        closed_cycle = isinstance(move, Square)


def describe_outcome(position: Position) -> str:
    """Why the game ended. Empty while it goes on."""
    if position.outcome is None:
        return ""
    if isinstance(position, Ultimate):
        if line := position.winning_line:
            boards = listed(BOARD_NAMES[board] for board in line)
            return f"{position.outcome.winner} took three boards in a row: {boards}."
        return "Neither side can make a line of boards any more."
    assert isinstance(position, Quantum)
    if square := position.last_square:
        name = mark_name(position.classical_at(square))
        return f"Only {square} was left, so it became {name}. {_quantum_verdict(position)}"
    return _quantum_verdict(position)


def deciding_lines(position: Quantum) -> tuple[Line, Line]:
    """The winner's earliest line and the loser's, in a game where both sides have one."""
    first, *others = position.lines
    return first, next(line for line in others if line.side is not first.side)


def _quantum_verdict(position: Quantum) -> str:
    assert position.outcome
    if position.outcome.reason is Reason.NO_LINE_LEFT:
        return "Every line holds classical marks of both sides, so neither can win."
    if position.outcome.reason is Reason.LINE:
        return f"{position.outcome.winner} completed {listed(map(_line_name, position.lines))}."
    won, lost = deciding_lines(position)
    return (
        f"Both sides have a line: {won.side} has {_line_name(won)}, whose highest number is "
        f"{won.highest}, and {lost.side} has {_line_name(lost)}, whose highest is {lost.highest}. "
        f"The lower number wins it for {won.side}."
    )


def _line_name(line: Line) -> str:
    first, last = line.squares[0], line.squares[-1]
    if first.row == last.row:
        return f"row {first.row + 1}"
    if first.column == last.column:
        return f"column {str(first)[0]}"
    return f"the diagonal from {first} to {last}"


def describe_collapse(position: Quantum, square: Square) -> str:
    """One line on what collapsing into `square` would leave. Raises IllegalError."""
    return collapse_in_words(position, square, _MOST_MARKS_NAMED)


def collapse_in_words(position: Quantum, square: Square, most_named: int) -> str:
    after = position.play(square)
    closing, *pushed = sorted(
        (
            (after.classical_at(each), each)
            for each in position.open_squares
            if after.classical_at(each) and each != after.last_square
        ),
        reverse=True,
    )
    if len(pushed) < most_named:
        rest = listed(f"{mark_name(number)} in {each}" for number, each in reversed(pushed))
    else:
        rest = listed(filter(None, (_squares_gained(side, pushed, most_named) for side in Side)))
    sentence = f"{mark_name(closing[0])} in {square} leaves {rest}."
    if after.last_square:
        sentence += f" Then {after.last_square} becomes {mark_name(after.size**2)}."
    return sentence + _result_of_collapse(after)


def _squares_gained(side: Side, pushed: list[tuple[int, Square]], most_named: int) -> str:
    squares = sorted(square for number, square in pushed if Side.of_move(number) is side)
    if len(squares) > max(1, most_named):
        return f"{side} in {len(squares)} more squares"
    return f"{side} in {', '.join(map(str, squares))}" if squares else ""


def _result_of_collapse(after: Quantum) -> str:
    if after.outcome is None:
        return ""
    if after.outcome.winner is None:
        return " The game is drawn."
    if after.outcome.reason is Reason.LINE:
        return f" {after.outcome.winner} wins with {_line_name(after.lines[0])}."
    won, lost = deciding_lines(after)
    return f" Both get a line, and {won.side} wins, {won.highest} against {lost.highest}."
