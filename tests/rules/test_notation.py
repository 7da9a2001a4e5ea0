import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.language.moves import explain
from bot.rules import MoveError, read_record
from tests.games import GAME_NAMES, ULTIMATE_X_WINS, random_game

CASES = json.loads(Path(__file__).with_name("typed-moves.json").read_text(encoding="utf-8"))
CASES += [
    {"record": "ultimate", "typed": "E5!", "move": "e5"},
    {"record": "ultimate", "typed": "at: e5", "move": "e5"},
    {"record": "ultimate", "typed": "**e5**", "move": "e5"},
    {"record": "ultimate", "typed": "\N{CYRILLIC SMALL LETTER IE}5", "move": "e5"},
    {"record": "ultimate", "typed": "e\N{ZERO WIDTH SPACE}5", "move": "e5"},
    # A Cyrillic а looks like a, and is on the key of f.
    {"record": "ultimate", "typed": "а4", "error": "ambiguous"},
    {"record": "ultimate", "typed": "4А", "error": "ambiguous"},
    {"record": "ultimate a2", "typed": "а4", "move": "a4"},
    {"record": "ultimate e5", "typed": "а4", "error": "ambiguous"},
    {"record": "quantum5", "typed": "а1 та с3", "move": "a1-c3"},
    {"record": "quantum6", "typed": "а1 та с3", "error": "ambiguous"},
    {"record": "ultimate", "typed": "e0", "error": "illegal"},
    {"record": "ultimate", "typed": "53", "error": "ambiguous"},
    {"record": "ultimate", "typed": "e" + "5" * 5000, "error": "unreadable"},
    {"record": "ultimate e5", "typed": "0", "error": "illegal"},
    {"record": "quantum3", "typed": "1a 3c", "move": "a1-c3"},
    {"record": "quantum3", "typed": "a1→c3", "move": "a1-c3"},
    {"record": "quantum3", "typed": "a1 to c3", "move": "a1-c3"},
    {"record": "quantum3", "typed": "a1 & c3", "move": "a1-c3"},
    {"record": "quantum3", "typed": "a1 b2 c3", "error": "unreadable"},
    {"record": "quantum3", "typed": "1 10", "error": "illegal"},
    {"record": "quantum4", "typed": "19", "move": "a1-a3"},
    {"record": "quantum4", "typed": "12", "error": "ambiguous"},
    {"record": "quantum4 a1-d3 a1-d3", "typed": "12", "move": "d3"},
    {"record": ULTIMATE_X_WINS, "typed": "a1", "error": "illegal"},
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["typed"][:20]))
def test_typed_moves(case):
    try:
        reading = {"move": str(read_record(case["record"]).parse(case["typed"]))}
    except MoveError as error:
        reading = {"error": error.code}
    assert reading.items() <= case.items()


@pytest.mark.parametrize(
    ("record", "code", "words"),
    [
        ("", "unreadable", "game's name"),
        ("quantum9", "unreadable", "game's name"),
        ("ultimate e5 five", "unreadable", "Move 2"),
        ("ultimate e5 d4 i9", "illegal", "Move 3"),
        ("ultimate a1-b2", "illegal", "single square"),
    ],
)
def test_a_bad_record_names_the_fault(record, code, words):
    with pytest.raises(MoveError) as caught:
        read_record(record)
    assert caught.value.code == code
    assert words in explain(caught.value)


@given(st.sampled_from(GAME_NAMES), st.integers(), st.data())
def test_records_and_moves_read_back(name, seed, data):
    position = data.draw(st.sampled_from(random_game(name, seed)))
    assert read_record(position.record) == position
    for move in position.legal_moves[:40]:
        assert position.parse(str(move)) == position.parse(f" {move} ".upper()) == move


@given(
    st.sampled_from(GAME_NAMES),
    st.integers(),
    st.text() | st.text("abcz0129 -,²٣@*`", max_size=8),
)
def test_any_text_gives_a_legal_move_or_a_plain_sentence(name, seed, typed):
    position = random_game(name, seed)[2]
    try:
        assert position.parse(typed) in position.legal_moves
    except MoveError as error:
        assert not set(explain(error)) & set("@*`<_\n")  # noqa: PT017
