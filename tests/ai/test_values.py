"""The value of every move, against the tests' own solvers."""

from collections import Counter
from itertools import pairwise

import pytest

from bot import ai
from bot.ai.misses import missed_wins
from bot.rules import Side, Square, history, read_record, start
from tests import games
from tests.ai import endgames, exhaustive

pytestmark = pytest.mark.usefixtures("compiled")


def test_every_proved_value_in_300_endgames_of_ultimate():
    tally, seeds = Counter(), range(1000)
    for _, position in zip(range(300), endgames.endgames(seeds, 16), strict=False):
        worths = ai.value_moves(position, ms=20).worths
        assert worths.keys() == set(position.legal_moves)
        for move, worth in worths.items():
            assert (worth.score in (0, 0.5, 1)) is worth.exact
            if worth.exact:
                assert worth.value == endgames.plain_value(position, move), (position.record, move)
                tally[worth.value] += 1
        tally["positions"] += 1
    assert tally["positions"] == 300
    assert min(tally[-1], tally[0], tally[1]) > 100


def test_every_value_in_quantum_3x3_is_proved_and_right():
    found = (each for seed in range(40) for each in games.random_game("quantum3", seed)[3:-1])
    for position in {each.record: each for each in found}.values():
        sign = 1 if position.turn is Side.X else -1
        right = {
            move: sign * exhaustive.value(position.play(move)) for move in position.legal_moves
        }
        valuation = ai.value_moves(position, ms=1)
        assert valuation.worths == {move: (value, True) for move, value in right.items()}
        for move in valuation.line:
            assert exhaustive.value(position.play(move)) == exhaustive.value(position)
            position = position.play(move)


def test_proved_values_in_quantum_4x4_agree_with_the_prover():
    proved = 0
    for seed in range(30):
        for position in games.random_game("quantum4", seed)[:-1]:
            if len(position.open_squares) <= 7:
                proofs = [ai.Proof(position, each) for each in (position.turn, position.turn.other)]
                for move, worth in ai.value_moves(position, ms=10).worths.items():
                    own, other = (each.wins(position.play(move)) for each in proofs)
                    assert not worth.exact or worth.value == own - other, (position.record, move)
                    proved += worth.exact
    assert proved > 200


@pytest.mark.parametrize("name", games.GAME_NAMES)
def test_all_legal_moves_are_valued_best_first_with_a_legal_line(name):
    played = games.random_game(name, 1)
    for position in (played[0], played[1], played[len(played) // 2], played[-2]):
        valuation = ai.value_moves(position, ms=5)
        assert valuation.worths.keys() == set(position.legal_moves)
        scores = [each.value for each in valuation.worths.values()]
        assert (scores, valuation.line[0]) == (sorted(scores)[::-1], next(iter(valuation.worths)))
        read_record(" ".join(map(str, (position.record, *valuation.line))))


@pytest.mark.parametrize(("name", "count"), [("ultimate", 9), ("quantum5", 24)])
def test_a_selection_narrows_the_moves(name, count):
    corner = Square(2, 2)
    worths = ai.value_moves(start(name), corner, ms=5).worths
    assert (len(worths), worths.keys()) == (count, set(start(name).moves_from(corner)))


def test_missed_wins_are_those_that_the_second_solver_sees():
    total = 0
    for seed in range(30):
        game = games.random_game("quantum3", seed)[-1]
        values = [(each, exhaustive.value(each)) for each in history(game)]
        for side, won in ((Side.X, 1), (Side.O, -1)):
            missed = [
                before.record
                for (before, value), (_, after) in pairwise(values)
                if before.turn is side and value == won != after
            ]
            found = [record for record, _ in missed_wins(game, side, 0)]
            assert found == missed[::-1][: len(found)]
            assert len(found) >= sum(len(each.split()) > 5 for each in missed[-3:])
            total += len(found)
    assert total > 20
