import pytest

from bot.rules import MoveError, pasted, read_record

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
    ],
)
def test_a_record_as_people_paste_it_is_the_clean_record(text, record):
    assert read_record(pasted.tidied(text)).record == record


@pytest.mark.parametrize(
    "text", ["ultimate e5 5 d4", "ultimate e5 pass d4", "ultimate e5 (d4?)", "quantum 3x4 a1-b1"]
)
def test_no_word_is_dropped_to_make_a_record_legal(text):
    with pytest.raises(MoveError):
        read_record(pasted.tidied(text))
