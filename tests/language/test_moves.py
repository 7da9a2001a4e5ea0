import pytest

from bot.language.moves import explain
from bot.rules import MoveError, pasted, read_record
from bot.rules.errors import Fault
from tests.games import QUANTUM_CYCLE, ULTIMATE_X_WINS

FREE_MOVE = "ultimate d4 c1 g1 b1 f3 h7 d1 a1"
ONE_SQUARE = "Type a column letter and a row number. Play in any lit board."
TWO_SQUARES = "Name two squares, each by its column letter and row number."
COLLAPSE = "Choose where O₆ collapses: a1 or b2."
REFUSALS = [
    (
        "chess",
        "",
        "A record starts with the game's name: "
        "ultimate, quantum3, quantum4, quantum5, quantum6, quantum7, quantum8.",
    ),
    (
        "ultimate e5 five",
        "",
        "Move 2 of the record: A square is a column letter and a row number, like b2.",
    ),
    ("ultimate a1-b2", "", "Move 1 of the record: A move in Ultimate is a single square."),
    (ULTIMATE_X_WINS, "a1", "The game is over."),
    ("ultimate", "hello", f"That doesn't read as a move. {ONE_SQUARE}"),
    (
        "ultimate",
        "в5",
        "That Cyrillic letter could stand for more than one column, so use a Latin one. "
        + ONE_SQUARE,
    ),
    ("ultimate", "z9", "z9 is off the grid, which runs from a1 to i9."),
    ("ultimate", "a1 b2", f"A move is a single square. {ONE_SQUARE}"),
    ("ultimate", "5", f"Several boards are lit, so 5 could be in any of them. {ONE_SQUARE}"),
    ("ultimate", "0", f"A board's squares are numbered 1 to 9. {ONE_SQUARE}"),
    (
        "ultimate",
        "5 3",
        f"Two numbers could be a row and a column, or a board and a square. {ONE_SQUARE}",
    ),
    ("ultimate e5", "a1", "a1 is outside the lit board. Play in d4–f6."),
    ("ultimate e5", "e5", "e5 already holds an X. Play in d4–f6."),
    (FREE_MOVE, "a2", "a2 is in a closed board. Play in any lit board."),
    ("quantum3", "1a1", f"That could mean more than one move. {TWO_SQUARES}"),
    ("quantum3", "1 2 3", f"That is more than two squares. {TWO_SQUARES}"),
    ("quantum3", "1 10", f"The squares are numbered 1 to 9. {TWO_SQUARES}"),
    ("quantum3", "b2", f"A quantum mark needs a second square as well as b2. {TWO_SQUARES}"),
    ("quantum3", "b2 b2", f"A quantum mark needs two different squares. {TWO_SQUARES}"),
    ("quantum4", "12", f"12 can be read in more than one way. {TWO_SQUARES}"),
    ("quantum3 b1-b2 b1-b2 b1", "a1 b1", f"b1 already holds the classical mark O₂. {TWO_SQUARES}"),
    (QUANTUM_CYCLE, "a1 b2", f"The cycle must collapse before the next move. {COLLAPSE}"),
    (QUANTUM_CYCLE, "c3", f"O₆ isn't in c3. {COLLAPSE}"),
]


def refusal(record, typed):
    with pytest.raises(MoveError) as caught:
        read_record(record).parse(typed)
    return caught.value


@pytest.mark.parametrize(("record", "typed", "explanation"), REFUSALS, ids=range(len(REFUSALS)))
def test_a_refusal_says_what_was_wrong_and_what_would_work(record, typed, explanation):
    assert explain(refusal(record, typed)) == explanation


def test_every_fault_of_every_family_is_explained_above():
    every = {fault for family in Fault.__subclasses__() for fault in family}
    link = pasted.read("https://uttt.ai/").error
    assert explain(link).endswith("Paste the moves themselves.")
    assert {link.fault, *(refusal(record, typed).fault for record, typed, _ in REFUSALS)} == every
