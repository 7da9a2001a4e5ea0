"""Moves that are typed as places."""

import pytest

from bot.language import every_language, speaking
from bot.language.families.ultimate.boards import board_name
from bot.language.places import _NAMES, as_squares
from bot.rules import MoveError, read_record


def played(record, typed):
    position = read_record(record)
    return str(position.parse(as_squares(position, typed)))


@pytest.mark.parametrize(
    ("record", "typed", "move"),
    [
        ("ultimate e5", "top left", "d4"),
        ("ultimate e5", "The Bottom-Right corner.", "f6"),
        ("ultimate a1", "middle", "b2"),
        ("ultimate", "top right board, centre", "h2"),
        ("ultimate", "e5", "e5"),
        ("quantum3", "top left and centre", "a1-b2"),
        ("quantum4", "top left, bottom right", "a1-d4"),
        ("quantum5", "centre, left", "a3-c3"),
    ],
)
def test_a_place_is_a_square(record, typed, move):
    assert played(record, typed) == move


@pytest.mark.parametrize(
    ("record", "typed"),
    [("ultimate", "top left"), ("quantum4", "centre and top left"), ("quantum3", "top left top")],
)
def test_what_names_no_one_move_is_refused(record, typed):
    with pytest.raises(MoveError):
        played(record, typed)


@pytest.mark.parametrize("language", every_language())
def test_every_name_is_its_own_place_in_every_language(language):
    with speaking(language):
        for cell, line in zip(range(9), _NAMES().splitlines(), strict=True):
            for name in (board_name(cell), *line.split(",")):
                assert played("ultimate b1", name) == played("ultimate b1", str(cell + 1)), name
