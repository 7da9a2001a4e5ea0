import pytest

from bot.rules import pasted
from bot.rules.errors import CommonFault
from tests import games

ULTIMATE, QUANTUM = "ultimate e5 d4 b2", "quantum3 a1-c3 a1-c3 c3"


@pytest.mark.parametrize(
    ("text", "record"),
    [
        ("```ultimate e5 d4 b2```", ULTIMATE),
        (' "Ultimate: E5, D4, B2." ', ULTIMATE),
        ("ultimate\r\n1. e5 d4\r\n2. b2", ULTIMATE),
        ("ultimate 1.e5 2.d4 3) b2", ULTIMATE),
        ("\ufeffultimate\u00a0e5\u200b ｄ４\tb2", ULTIMATE),
        ("ultimate \N{CYRILLIC SMALL LETTER IE}5 d4 b2", ULTIMATE),
        ("ultimate e5 - d4 - b2", ULTIMATE),
        ("Quantum 3 a1–c3; c3 - a1; c3", QUANTUM),
        ("Quantum 3×3: a1c3 a1−c3 c3", QUANTUM),
        ("ultimate 1. e5 d4 2. b2 e4 1-0", f"{ULTIMATE} e4"),
        ("ultimate e5 d4 b2 ½–½", ULTIMATE),
        ("ultimate e5 d4 b2 1/2-1/2", ULTIMATE),
        ("ultimate e5 d4 b2. X wins!", ULTIMATE),
        ("ultimate 1 e5 d4 2 b2 e4", f"{ULTIMATE} e4"),
        ("Ultimate Tic-Tac-Toe: X: e5, O: d4", "ultimate e5 d4"),
        ("UTTT 9x9 e5 d4 b2 Result: 0.5-0.5", ULTIMATE),
        ("Super Tic-Tac-Toe e5 d4 b2", ULTIMATE),
        ("e5 d4 a2", "ultimate e5 d4 a2"),
        ("e5-d4-a2", "ultimate e5 d4 a2"),
        ("quantum a1-c3 a1-c3 c3", QUANTUM),
        ("quantum a1-c3 a1-d3", "quantum4 a1-c3 a1-d3"),
        ("quantum5 a1-c3", "quantum5 a1-c3"),
        ("Quantum tic tac toe 4x4 1 a1-c3 2 b1-b2", "quantum4 a1-c3 b1-b2"),
        ("quantum3 a1 c3, b1 b3", "quantum3 a1-c3 b1-b3"),
        ("quantum a1 c3 a1 c3 c3 b1 b2", f"{QUANTUM} b1-b2"),
        ("X₁ a1-c3, O₂ a1-c3, c3", QUANTUM),
        ("a1 c3, b1 b3", "quantum3 a1-c3 b1-b3"),
    ],
)
def test_a_record_as_people_paste_it_is_the_clean_record(text, record):
    position, unplayed, error, *_ = pasted.read(text)
    assert (position.record, unplayed, error) == (record, [], None)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("ultimate e5 5 d4", "5"),
        ("ultimate e5 1 d4", "1"),
        ("ultimate 1 e5 3 d4", "1"),
        ("ultimate e5 pass d4", "pass"),
        ("ultimate e5 (d4?)", "(d4"),
        ("ultimate e5 d4 i9", "i9"),
        ("quantum 3x4 a1-b1", "3x4"),
        ("quantum3 a1-d1", "a1-d1"),
        ("quantum3 a1-c3 a1-c3 b1-b2", "b1-b2"),
        ("quantum3 a1-c3 b1 b2", "b1"),
        (f"{games.ULTIMATE_X_WINS} a1", "a1"),
        (f"{games.QUANTUM_EARLY_DRAW} a2-e5", "a2-e5"),
    ],
)
def test_no_word_is_dropped_to_make_a_record_legal(text, word):
    read = pasted.read(text)
    assert (read.is_readable, read.unplayed[0]) == (False, word)


@pytest.mark.parametrize(
    ("record", "more"), [(games.ULTIMATE_DEAD_DRAW, "h1 e1"), (games.QUANTUM_EARLY_DRAW, "a3-b1")]
)
def test_a_game_that_goes_on_past_our_draw_is_read_up_to_it(record, more):
    read = pasted.read(f"{record} {more}")
    assert (read.position.record, read.is_readable, read.goes_past_a_draw) == (record, True, True)
    assert not pasted.read(record).goes_past_a_draw


@pytest.mark.parametrize(
    "text", ["", "ultimate", "lost alice", "2 Mar", "20", "b2", "6110e578cccea6"]
)
def test_a_search_for_a_game_is_no_record(text):
    assert pasted.read(text) is None


@pytest.mark.parametrize("text", ["quantum9 a1-b1", "ultimate 3x3 e5", "chess e4 e5"])
def test_a_game_that_we_do_not_have_is_refused_as_that(text):
    read = pasted.read(text)
    assert (read.is_readable, read.error.fault) == (False, CommonFault.UNKNOWN_VARIANT)
