import re
from itertools import pairwise

import pytest

from bot.language.families import wording
from bot.language.families.quantum.outcomes import describe_collapse
from bot.rules import IllegalError, Side, Square, history, mark_name, read_record
from bot.rules.quantum import SIZES, grid
from tests import games
from tests.pictures.looking import first_position, star, tangle

COORDINATE = r"[a-i][1-9]"


def in_words(position):
    return wording(position).in_words()


def alt_text(position):
    return wording(position).alt_text()


def last_deed(position, name=None):
    return wording(position).last_deed(lambda side: name)


@pytest.mark.parametrize(
    ("record", "sentence"),
    [
        ("ultimate", ""),
        ("ultimate e5", "You played e5."),
        (games.ULTIMATE_X_WINS, "You played b2 and took the top left board."),
        ("quantum3 a1-b2", "You put X₁ in a1 and b2."),
        (games.QUANTUM_CYCLE, "You put O₆ in a1 and b2, closing a cycle."),
        (f"{games.QUANTUM_CYCLE} a1", "You collapsed O₆ into a1."),
        (games.QUANTUM_LAST_SQUARE, "You collapsed O₈ into a2."),
    ],
)
def test_the_last_move(record, sentence):
    assert last_deed(read_record(record)) == sentence
    assert last_deed(read_record(record), "{Ann}") == sentence.replace("You", "{Ann}")


def test_a_move_that_fills_a_board():
    position = first_position("ultimate", lambda p: p.closed & ~sum(p.taken))
    assert last_deed(position).endswith("board, which goes to neither side.")


@pytest.mark.parametrize(
    ("record", "sentence"),
    [
        ("ultimate e5", ""),
        (games.ULTIMATE_X_WINS, "X took three boards in a row: top left, centre and bottom right."),
        (games.ULTIMATE_DEAD_DRAW, "Neither side can make a line of boards any more."),
        (f"{games.QUANTUM_CYCLE} b2", "O completed column b."),
        (
            f"{games.QUANTUM_BOTH_LINES_CYCLE} a1",
            "Both sides have a line: O has column c, whose highest number is 6, and X has "
            "column a, whose highest is 7. The lower number wins it for O.",
        ),
        (
            games.QUANTUM_LAST_SQUARE,
            "Only a3 was left, so it became X₉. X completed the diagonal from c1 to a3.",
        ),
        (
            games.QUANTUM_EARLY_DRAW,
            "Every line holds classical marks of both sides, so neither can win.",
        ),
    ],
)
def test_the_outcome(record, sentence):
    assert wording(read_record(record)).outcome() == sentence


@pytest.mark.parametrize(
    ("record", "square", "ending"),
    [
        ("quantum3 a1-b1 b1-b2 a1-b2", "a1", "X₃ in a1 leaves X₁ in b1 and O₂ in b2."),
        (games.QUANTUM_CYCLE, "b2", "X₅ in c2. O wins with column b."),
        (games.QUANTUM_BOTH_LINES_CYCLE, "b2", "Both get a line, and X wins, 5 against 6."),
        (
            games.QUANTUM_LAST_SQUARE[:-3],
            "a2",
            "Then a3 becomes X₉. X wins with the diagonal from c1 to a3.",
        ),
        (games.QUANTUM_EARLY_DRAW[:-3], "a1", "The game is drawn."),
    ],
)
def test_what_a_collapse_would_leave(record, square, ending):
    assert describe_collapse(read_record(record), Square.parse(square)).endswith(ending)


def test_a_huge_collapse_is_still_one_short_line():
    position = tangle(8, closed=True)
    sentence = describe_collapse(position, position.legal_moves[0])
    assert "X in 32 more squares and O in 31 more squares" in sentence
    assert len(sentence) < 120


def test_only_a_legal_collapse_is_described():
    with pytest.raises(IllegalError):
        describe_collapse(read_record(games.QUANTUM_CYCLE), Square.parse("c3"))


@pytest.mark.parametrize("tell", [in_words, alt_text])
def test_ultimate_can_be_played_from_the_words(tell):
    for position in games.random_game("ultimate", 4)[1:-1]:
        text = tell(position)
        last_move = f"{position.turn.other} played {position.moves[-1]}"
        assert re.match(rf"{position.turn} to move\.\s{last_move}", text)
        in_play = [s for s in grid(9) if not position.is_closed(s.row // 3 * 3 + s.column // 3)]
        for side in Side:
            told = re.findall(COORDINATE, " ".join(re.findall(f"{side} in ([^;.]*)", text)))
            assert set(told) == {str(s) for s in in_play if position.mark_at(s) is side}
            assert text.count(f"taken by {side}") == position.taken[side is Side.O].bit_count()
        if len(position.lit_boards) == 1:
            offered = re.search("Play in the [a-z ]+: ([^.]*)", text)[1]
            assert re.findall(COORDINATE, offered) == list(map(str, position.legal_moves))
        else:
            assert "Play in any empty square" in text


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("tell", "limit"), [(in_words, 4000), (alt_text, 1024)])
def test_quantum_words_are_plain_and_name_every_mark_within_the_limit(size, tell, limit):
    extremes = [shape(size, closed) for shape in (star, tangle) for closed in (False, True)]
    for position in (*games.random_game(f"quantum{size}", 4), *extremes):
        text = tell(position)
        assert len(text) <= limit
        assert not re.search(r"[*_`~|>#\\\[\]]", text)
        classical, quantum = re.split("[Qq]uantum marks", text.split("lassical marks")[-1])
        marks = re.findall(rf"([XO]\S+) (?:in )?({COORDINATE})(?: and | )?({COORDINATE})", quantum)
        assert marks == [(mark_name(n), str(a), str(b)) for n, (a, b) in position.quantum_marks]
        assert re.findall(rf"([XO]\S+) (?:in )?({COORDINATE})", classical) == [
            (mark_name(number), str(square))
            for square, number in zip(grid(size), position.classical, strict=True)
            if number
        ]
        if position.turn:
            assert text.startswith(f"{position.turn} to move.")
            assert ("Choose where" in text) == bool(position.cycle)


def test_the_words_give_both_collapses_in_full():
    position = tangle(8, closed=True)
    text = in_words(position)
    for choice in position.legal_moves:
        line = next(
            line for line in text.splitlines() if line.startswith(f"O₆₄ in {choice} leaves")
        )
        after = position.play(choice)
        assert all(f"{mark_name(after.classical_at(s))} in {s}" in line for s in grid(8))


def test_whoever_chose_a_collapse_also_moves_next():
    text = in_words(read_record("quantum3 a1-b1 b1-b2 a1-b2 a1"))
    assert text.splitlines()[:4] == [
        "O to move.",
        "O collapsed X₃ into a1.",
        "Put O₄ in any two of c1, a2, c2, a3, b3, c3.",
        "X needs only c1 to complete row 1.",
    ]


def test_the_words_name_every_square_that_takes_a_board_before_they_give_the_grid():
    named = 0
    for position in games.random_game("ultimate", 4)[:-1]:
        side, text = position.turn, alt_text(position)
        takers = [
            str(move)
            for move in position.legal_moves
            if position.play(move).taken[side is Side.O] != position.taken[side is Side.O]
        ]
        told = re.search(f"{side} can take a board at ([^.]*)", text.split("Ultimate")[0])
        assert sorted(re.findall(COORDINATE, told[1]) if told else []) == sorted(takers)
        named += len(takers)
    assert named > 10


@pytest.mark.parametrize("name", ["ultimate", "quantum3", "quantum5"])
def test_earlier_moves_are_told_as_they_were_when_played(name):
    for seed in range(30):
        positions = games.random_game(name, seed)
        as_played = [
            (before.turn, last_deed(after, before.turn)) for before, after in pairwise(positions)
        ]
        assert list(wording(positions[-1]).deeds(str)) == as_played[::-1]


@pytest.mark.parametrize(
    ("record", "selected", "instruction"),
    [
        ("ultimate", None, "Open anywhere. Pick a board, then a square."),
        ("ultimate", "a1", "Play in the top left board, a1–c3."),
        ("ultimate e5", "a1", "Play in the centre board, d4–f6."),
        ("ultimate d4 c1 g1 b1 f3 h7 d1 a1", "a2", "Free move! Pick a board, then a square."),
        ("quantum3", None, "Pick two squares for X₁."),
        ("quantum3", "b2", "X₁ goes in b2. Pick its second square."),
        (
            "quantum3 a1-b1 a1-b1",
            None,
            "Choose where O₂ collapses.\n"
            "> **a1**: O₂ in a1 leaves X₁ in b1.\n"
            "> **b1**: O₂ in b1 leaves X₁ in a1.",
        ),
    ],
)
def test_what_to_tap(record, selected, instruction):
    words = wording(read_record(record))
    assert words.instruction(selected and Square.parse(selected)) == instruction


def test_a_score_says_how_it_was_reached():
    words = wording(read_record(games.ULTIMATE_X_WINS))
    assert words.score(Side.X, 125) == (
        "Score: **125**, from 100 for the win, and 25 for doing it in 15 marks "
        "(1 for each under 40)."
    )
    assert words.score(Side.X, 50) == "Score: **50**, for a draw."
    assert words.score(Side.O, 0) == "Score: **0**, for a loss."
    assert words.won("Ann", Side.X, 125) == "Ann won in 15 marks: **125 points**"


def test_a_review_tells_a_collapse_from_a_move():
    *_, before, cycle, collapsed = map(wording, history(read_record(f"{games.QUANTUM_CYCLE} a1")))
    closing, choice = collapsed.position.moves[-2:]
    assert before.review_move(closing, "Ann") == "Move 6: Ann played **a1-b2**."
    assert cycle.review_move(choice, "Bo") == "After move 6: Bo chose **a1**."
    assert cycle.step_heading(9) == "**Move 6 of 9.**"
    assert collapsed.step_heading(9) == "**After move 6 of 9.**"
