import pickle
from functools import reduce

import pytest

from bot.rules import MoveError, read_record, start
from tests.games import random_game


@pytest.mark.parametrize("name", ["ultimate", "quantum3", "quantum8"])
def test_a_record_reads_the_same_whichever_were_read_before(name):
    positions = random_game(name, seed=77)
    for position in (*positions[::3], *positions[::-1], *positions):
        played = reduce(lambda before, move: before.play(move), position.moves, start(name))
        assert read_record(position.record.upper()) == pickle.loads(pickle.dumps(played)) == played


def test_a_bad_move_after_a_known_record_has_its_own_number():
    read_record("ultimate e5 d4")
    with pytest.raises(MoveError) as raised:
        read_record("ultimate e5 d4 a1 a1")
    assert raised.value.number_in_record == 4
