"""Other sites' notations, written here without the reader's tables."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.language import records
from bot.rules import pasted
from bot.rules.errors import CommonFault
from bot.rules.notations import Notation
from tests import games

POINTS = ["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"]


def places(position):
    return [(row // 3 * 3 + col // 3, row % 3 * 3 + col % 3) for row, col in position.moves]


def uttt_ai(position):
    actions = (
        f"{'xo'[n % 2]}{9 * board + cell}" for n, (board, cell) in enumerate(places(position))
    )
    return "".join(actions)


def faim9(position):
    moves = [f"{board + 1}-{cell + 1}" for board, cell in places(position)]
    return " ".join(f"{n // 2 + 1}. {' '.join(moves[n : n + 2])}" for n in range(0, len(moves), 2))


WRITERS = [
    (Notation.UTTT_AI, uttt_ai),
    (Notation.UTTT_AI, lambda p: f"<https://www.uttt.ai/init?actions={uttt_ai(p)}&x=1>"),
    (Notation.CODINGAME, lambda p: ", ".join(f"{row} {col}" for row, col in p.moves)),
    (Notation.CODINGAME, lambda p: "-1 -1\r\n" + "\r\n".join(f"{r} {c}" for r, c in p.moves)),
    (Notation.CODINGAME, lambda p: "-1 -1 " + " ".join(f"{row} {col}" for row, col in p.moves)),
    (Notation.BOARD_AND_CELL, faim9),
    (Notation.BOARD_AND_CELL, lambda p: f'[X "a1 b2"] [Result "1-0"]\n\n{faim9(p)} 1-0'),
    (Notation.BOARD_AND_CELL, lambda p: f"```UTTT: {faim9(p).replace('. ', '.')} ½–½```"),
    (Notation.COMPASS, lambda p: ", ".join(f"{POINTS[b]}/{POINTS[c]}" for b, c in places(p))),
]


@given(st.integers(0, 10_000), st.integers(1, 81), st.sampled_from(WRITERS))
def test_any_game_reads_back_from_each_notation(seed, length, writer):
    position = games.random_game("ultimate", seed)[: length + 1][-1]
    read = pasted.read(writer[1](position))
    assert (read.position, read.is_readable, read.notation) == (position, True, writer[0])


@given(st.sampled_from(games.GAME_NAMES), st.integers(0, 10_000), st.integers(0, 99), st.text())
def test_every_record_that_the_bot_writes_reads_back(name, seed, length, comment):
    position = games.random_game(name, seed)[: length + 1][-1]
    line = f"{position.record} # 2026-03-02 · X: {' '.join(comment.split())} · 1-0"
    for written in (position.record, f"`{position.record}`", f"```{position.record}```", line):
        read = pasted.read(written, may_be_empty=True)
        assert (read.position, read.error, read.notation) == (position, None, Notation.OURS)


@pytest.mark.parametrize(
    ("text", "record"),
    [
        ("x40o38x20o26", "ultimate e5 f4 i1 i3"),
        ("/init?actions=x40o38x20o26", "ultimate e5 f4 i1 i3"),
        ("4 4, 4 5, 4 8, 4 6", "ultimate e5 f5 i5 g5"),
        ("4 4 4 5 4 8 4 6", "ultimate e5 f5 i5 g5"),
        ("(4,4) (4,5) (4,8)", "ultimate e5 f5 i5"),
        ("1. 5-5 5-1 2. 1-9", "ultimate e5 d4 c3"),
        ("1. 5-5 {a fine start} 5-1 2. 1-9 *", "ultimate e5 d4 c3"),
        ("55 51 19", "ultimate e5 d4 c3"),
        ("5.5 5.1 1.9", "ultimate e5 d4 c3"),
        ("C/C, C/SW", "ultimate e5 d6"),
        ("X: C/C O: C/SW", "ultimate e5 d6"),
        ("55. 51. 19.", "ultimate e5 d4 c3"),
        ("1) 5-5 {good} 5-1 2) 1-9.", "ultimate e5 d4 c3"),
        ("```pgn\n1. 5-5 1... 5-1 2. 1-9```", "ultimate e5 d4 c3"),
        ("Ultimate: 5-5 5-1 1-9", "ultimate e5 d4 c3"),
        ("UTTT 9x9 5-5 5-1 1-9", "ultimate e5 d4 c3"),
        ("ultimate 4 4, 4 5, 4 8.", "ultimate e5 f5 i5"),
        ("https://uttt.ai/init?actions=x40,o38", "ultimate e5 f4"),
        ("1. c/c c/sw", "ultimate e5 d6"),
    ],
)
def test_examples(text, record):
    read = pasted.read(text)
    assert (read.position.record, read.is_readable) == (record, True)


@pytest.mark.parametrize("text", ["44 45", "4,4 4,5", "4 4 4 5"])
def test_text_that_is_two_legal_games_is_refused_with_both(text):
    read = pasted.read(text)
    assert not read.is_readable
    assert "`ultimate e5 f5`" in records.why_unread(read)
    assert "`ultimate a5 b5`" in records.why_unread(read)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("x40x38", "uttt.ai's notation. I can't play `x:38`"),
        ("x40o99", "I can't play `o:99`"),
        ("4 4, 0 0", "CodinGame. I can't play `a1`"),
        ("1. 5-5 1-1 2. 1-9", "Faim9/uttt. I can't play `a1`.\nMove 2 of the record"),
        ("C/C, N/N", "compass. I can't play `e1`"),
    ],
)
def test_a_bad_one_is_refused_in_its_own_notation(text, told):
    assert told in records.why_unread(pasted.read(text))


@pytest.mark.parametrize("text", ["https://www.codingame.com/replay/123", "http://a1.b2/e5"])
def test_a_link_with_no_moves_is_refused(text):
    assert pasted.read(text).error.fault is CommonFault.NO_MOVES_IN_LINK
