import pytest

from bot.rules import Outcome, Quantum, Reason, Side, Square, Ultimate, read_record, start
from tests import games


def count_sequences(position, depth):
    moves = position.legal_moves
    if depth == 1:
        return len(moves)
    return sum(count_sequences(position.play(move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("ultimate", [81, 720, 6336, 55080, 473256, 4020960]),
        ("quantum3", [36, 1296, 45432, 1531656]),
        ("quantum4", [120, 14400, 1713840]),
    ],
)
def test_move_sequences_by_depth(name, counts):
    depths = range(1, len(counts) + 1)
    assert [count_sequences(start(name), depth) for depth in depths] == counts


def test_a_collapse_pushes_marks_to_their_twins():
    position = read_record("quantum3 a1-b1 b1-b2 a1-b2 a1")
    assert position.classical == (3, 1, 0, 0, 2, 0, 0, 0, 0)
    assert position.turn is Side.O


@pytest.mark.parametrize(
    ("record", "outcome"),
    [
        (f"{games.QUANTUM_CYCLE} b2", Outcome(Side.O, Reason.LINE)),
        (f"{games.QUANTUM_CYCLE} a1", None),
        (f"{games.QUANTUM_BOTH_LINES_CYCLE} b2", Outcome(Side.X, Reason.EARLIER_LINE)),
        (f"{games.QUANTUM_BOTH_LINES_CYCLE} a1", Outcome(Side.O, Reason.EARLIER_LINE)),
        (games.QUANTUM_LAST_SQUARE, Outcome(Side.X, Reason.LINE)),
        (games.QUANTUM_EARLY_DRAW, Outcome(None, Reason.NO_LINE_LEFT)),
        (games.ULTIMATE_X_WINS, Outcome(Side.X, Reason.LINE)),
        (games.ULTIMATE_DEAD_DRAW, Outcome(None, Reason.NO_LINE_LEFT)),
    ],
)
def test_known_games(record, outcome):
    assert read_record(record).outcome == outcome


@pytest.mark.parametrize(("choice", "numbers"), [("b2", [5, 6]), ("a1", [6, 7])])
def test_the_line_with_the_lower_highest_number_comes_first(choice, numbers):
    position = read_record(f"{games.QUANTUM_BOTH_LINES_CYCLE} {choice}")
    assert [line.highest for line in position.lines] == numbers


def test_the_last_square_fills_itself():
    position = read_record(games.QUANTUM_LAST_SQUARE)
    assert position.classical_at(position.last_square) == 9


def test_an_early_draw_leaves_squares_open():
    assert len(read_record(games.QUANTUM_EARLY_DRAW).open_squares) > 1


def test_scores():
    won = read_record(games.ULTIMATE_X_WINS)
    assert (won.mark_count(Side.X), won.score(Side.X), won.score(Side.O)) == (15, 125, 0)
    assert read_record(games.ULTIMATE_DEAD_DRAW).score(Side.X) == 50
    assert Ultimate.start().score(Side.X) is None
    assert read_record(games.QUANTUM_LAST_SQUARE).score(Side.X) is None


def test_a_mark_lights_the_board_that_matches_its_place():
    assert Ultimate.start().play(Square.parse("f4")).lit_boards == (2,)


@pytest.mark.parametrize("size", [2, 9])
def test_quantum_sizes_are_bounded(size):
    with pytest.raises(ValueError, match="sizes 3 to 8"):
        Quantum.start(size)
