import random

import pytest

from bot.rules import likeness, read_record, start
from bot.rules.symmetry import SYMMETRIES, turned_move
from tests.games import GAME_NAMES, random_game


def turned(position, way):
    image = start(position.variant)
    for move in position.moves:
        image = image.play(turned_move(move, position.size, way))
    return image


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_key_names_a_position_and_its_mirror_images_alone(name):
    game = random_game(name, 1)
    assert len({*map(likeness.key_of, game)}) == len(game)
    assert len({likeness.key_of(turned(game[-2], way)) for way in SYMMETRIES}) == 1


def test_stored_keys_never_change():
    records = "ultimate a3 a8 c5 h5 e5 d4", "quantum3 a1-b1 b1-c2 a1-c2 c2 b2-c3"
    assert [likeness.key_of(read_record(each)) for each in records] == [
        "ultimate 6 6 26eb15a530c1d",
        "quantum3 4 5 943b039af304",
    ]


@pytest.mark.parametrize("name", ["ultimate", "quantum3", "quantum4"])
def test_under_one_unrelated_game_in_200_is_near_a_match(name):
    chance, games = random.Random(1), [random_game(name, seed) for seed in range(200)]
    pairs = (chance.sample(games, 2) for _ in range(2000))
    near = sum(likeness.passes_near(one, chance.choice(other[:-1])) for one, other in pairs)
    assert near < 2000 / 200


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_copy_is_near_at_every_stage_from_the_first_that_is_protected(name):
    game = random_game(name, 2)
    copy = [turned(each, 5) for each in game]
    near = [likeness.passes_near(copy, each) for each in game[:-1]]
    assert near == [each.move_number >= (6 if name == "ultimate" else 3) for each in game[:-1]]
