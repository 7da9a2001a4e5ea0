import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.lessons.model import LESSONS
from bot.language.families import family_name
from bot.pictures import draw_board
from bot.rules import (
    FAMILIES,
    Square,
    UnreadableError,
    family_of,
    read_move,
    read_record,
    start,
    variants_of,
)
from tests.games import GAME_NAMES, QUANTUM_CYCLE, random_game


def test_each_variant_has_a_family_and_a_size():
    assert variants_of("ultimate") == {9: "ultimate"}
    assert variants_of("quantum") == {size: f"quantum{size}" for size in range(3, 9)}
    assert [family_of(variant) for variant in ("ultimate", "quantum4")] == list(FAMILIES)
    with pytest.raises(UnreadableError):
        family_of("quantum9")


@pytest.mark.parametrize("family", FAMILIES)
def test_every_layer_knows_every_family(family):
    assert {step.position.family for step in LESSONS[family]} == {family}
    for variant in variants_of(family).values():
        assert family_name(family) in draw_board(start(variant)).alt


@given(st.sampled_from(GAME_NAMES), st.integers())
def test_each_move_was_made_by_the_side_whose_turn_it_was(variant, seed):
    *earlier, finished = random_game(variant, seed)
    assert finished.movers == tuple(position.turn for position in earlier)


@pytest.mark.parametrize(
    ("record", "number"),
    [("ultimate", 0), ("ultimate e5 d4", 2), (QUANTUM_CYCLE, 6), (f"{QUANTUM_CYCLE} a1", 6)],
)
def test_a_collapse_has_no_move_number(record, number):
    assert read_record(record).move_number == number


@pytest.mark.parametrize(
    ("record", "move", "selection"),
    [("ultimate", "e5", Square(4, 4)), ("ultimate e5", "d4", None), ("quantum3", "a1-b2", None)],
)
def test_only_a_free_move_needs_a_selection_to_show_its_button(record, move, selection):
    assert read_record(record).selection_for(read_move(move)) == selection
