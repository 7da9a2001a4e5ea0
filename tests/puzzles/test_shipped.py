"""The shipped puzzles, as `ninefold puzzles` lists them."""

import json
import random
from collections import Counter
from importlib.resources import files

import pytest
from typer.testing import CliRunner

from bot import ai, cli
from bot.ai.puzzles import PUZZLES_FILE, shipped_problems
from bot.language.families import wording
from bot.rules import FAMILIES, Reason, history, read_record
from bot.rules.symmetry import images
from tests.puzzles import quantum, ultimate
from tests.puzzles.check import fault

VARIANTS = ("ultimate", "quantum3", "quantum4")


def of(variant):
    every = (each for family in FAMILIES for each in shipped_problems(family).values())
    return [each for each in every if each.record.startswith(variant)]


def sample(variant, size):
    return random.Random(1).sample(of(variant), size)


def test_there_are_enough_of_each_length_in_under_2_mb():
    listed = [*map(json.loads, CliRunner().invoke(cli.cli, ["puzzles"]).stdout.splitlines())]
    games = Counter(each["record"].split()[0] for each in listed)
    assert games["ultimate"] >= 5000
    assert min(games["quantum3"], games["quantum4"]) >= 1000
    assert min(each["turns"] for each in listed) == 2
    turns = Counter(each["turns"] for each in listed if each["record"].startswith("ultimate"))
    assert min(turns[2], turns[3]) >= 1000
    assert min(turns[4], turns[5], turns[6]) >= 100
    shipped = (files(f"bot.ai.{family}") / PUZZLES_FILE for family in FAMILIES)
    assert sum(len(file.read_bytes()) for file in shipped) < 2_000_000


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_second_solver_proves_a_sample(variant):
    faults = {fault(each.record, each.solution, each.turns) for each in sample(variant, 40)}
    assert faults == {None}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_second_solver_notices_a_wrong_move_or_length(variant):
    _, turns, solution, record = of(variant)[0]
    another = next(str(move) for move in read_record(record).legal_moves if str(move) != solution)
    for wrong in ((another, turns), (solution, turns - 1), (solution, turns + 1)):
        assert fault(record, *wrong)


@pytest.mark.parametrize("variant", VARIANTS)
def test_at_every_later_step_just_the_winning_moves_are_right(variant):
    """The solver takes any winning move, and the defence must hold out as long as it can."""
    solver, chance = ultimate if variant == "ultimate" else quantum, random.Random(2)
    for each in sample(variant, 15):
        position = read_record(each.record)
        side = position.turn
        proof = ai.Proof(position, side)
        movers = proof.finish(position).movers[len(position.moves) :]
        assert sum(m is side and movers[n - 1 : n] != (side,) for n, m in enumerate(movers)) == (
            each.turns
        )
        while position.turn:
            if position.turn is side:
                right = [move for move in position.legal_moves if proof.wins(position.play(move))]
                assert {*map(str, right)} == {*solver.winning_moves(position.record, 41)}
                position = position.play(chance.choice(right))
            else:
                position = proof.after_best_turn(position)
        assert position.outcome.winner is side


@pytest.mark.parametrize("variant", VARIANTS)
def test_none_is_another_turned_round_or_played_on(variant):
    def key(position):
        return frozenset(images(position))

    starts = Counter(key(read_record(each.record)) for each in sample(variant, 1000))
    assert set(starts.values()) == {1}
    fewest_marks = min(len(image) for start in starts for image in start)
    for each in sample(variant, 100):
        earlier = [*history(read_record(each.record))][fewest_marks:-1]
        assert starts.keys().isdisjoint(map(key, earlier))


@pytest.mark.parametrize("variant", VARIANTS[1:])
def test_some_turn_on_a_collapse_and_some_on_the_numbers(variant):
    positions = [read_record(each.record) for each in sample(variant, 100)]
    assert any(position.cycle for position in positions)
    endings = {ai.Proof(each, each.turn).finish(each).outcome.reason for each in positions}
    assert Reason.EARLIER_LINE in endings


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_alt_text_is_never_cut_short(variant):
    longest = sorted(of(variant), key=lambda each: len(each.record))[-50:]
    for each in longest + sample(variant, 50):
        assert not wording(read_record(each.record)).alt_text().endswith("…")
