import json
import math
import random
import shlex
import sys

import pytest
import typer
from typer.testing import CliRunner

from bot.lab.arena import arena, external
from bot.lab.arena.result import result_of
from bot.lab.arena.sequential import SequentialTest
from bot.rules import read_record
from tests.games import needs_open_spiel

app = typer.Typer()
app.command()(arena)


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def figures(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def refusal(*arguments):
    result = run(*arguments)
    assert isinstance(result.exception, SystemExit)
    assert result.exit_code == 1
    return result.stderr


def python(script):
    return shlex.join([sys.executable, "-c", script])


def test_it_reports_the_first_players_result():
    result = figures("medium", "random", "--games", 20)
    assert result["wins"] + result["draws"] + result["losses"] == result["games"] == 20
    assert result["elo_low"] > 0
    words = run("medium", "random", "--games", 20).stdout
    assert f"{result['wins']}–{result['draws']}–{result['losses']}" in words


def test_each_opening_is_played_from_both_sides(tmp_path):
    figures("hard:1", "random", "--games", 4, "--checkpoint", tmp_path / "games")
    games = [read_record(line) for line in (tmp_path / "games").read_text().splitlines()[1:]]
    openings = [game.moves[:4] for game in games]
    assert openings[0] == openings[1] != openings[2] == openings[3]


def test_a_stopped_match_resumes_to_the_same_result(tmp_path):
    match = ("easy", "random", "--game", "quantum4", "--games", 10)
    checkpoint = tmp_path / "games"
    partial = figures(*match, "--checkpoint", checkpoint, "--stop-after", 0)
    assert (partial["games"], partial["finished"]) == (1, False)
    with checkpoint.open("a") as file:
        file.write("quantum4 a1-")
    assert figures(*match, "--checkpoint", checkpoint) == figures(*match)
    assert figures(*match, "--checkpoint", checkpoint)["finished"]


def test_a_sequential_test_stops_early_and_stays_stopped(tmp_path):
    match = ("medium", "easy", "--games", 400, "--sequential", 0, 50)
    result = figures(*match, "--checkpoint", tmp_path / "games")
    assert (result["chosen"], result["finished"], result["games"] % 2) == (50, True, 0)
    assert result["games"] < 100
    assert figures(*match, "--checkpoint", tmp_path / "games") == result
    assert "The test of +0 against +50 Elo chose +50" in run(*match).stdout
    assert figures("easy", "medium", *match[2:])["chosen"] == 0


def test_too_few_games_leave_a_sequential_test_undecided():
    assert "is undecided" in run("medium", "easy", "--games", 4, "--sequential", -5, 5).stdout


@pytest.mark.parametrize("true_elo", [0, 60])
@pytest.mark.parametrize("draws", [0.2, 0.8])
def test_a_sequential_test_is_wrong_about_one_time_in_twenty(true_elo, draws):
    test, dice = SequentialTest(0, 60), random.Random(0)
    wins = 1 / (1 + 10 ** (-true_elo / 400)) - draws / 2

    def choice():
        points = []
        while test.choice(points) is None:
            points += dice.choices((1, 0.5, 0), (wins, draws, 1 - wins - draws), k=2)
        return test.choice(points)

    assert sum(choice() != true_elo for _ in range(150)) <= 12


def test_a_checkpoint_of_something_else_is_left_alone(tmp_path):
    notes = tmp_path / "notes"
    notes.write_text("my notes")
    assert "not a checkpoint of this match" in refusal("easy", "random", "--checkpoint", notes)
    assert notes.read_text() == "my notes"


def test_an_engine_command_plays_like_the_level_itself():
    command = python("from bot.lab.engine import engine; engine()")
    assert figures(f"medium@{command}", "easy", "--games", 6) == figures(
        "medium", "easy", "--games", 6
    )


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("pass", "exited without answering"),
        ("input(); print('hello')", "answered with no move: 'hello'"),
        ("""input(); print('{"move": 5}')""", "answered with no move"),
        ("""input(); print('{"move": "z9"}')""", "off the grid"),
    ],
)
def test_a_faulty_engine_is_named(script, cause):
    assert cause in refusal(f"hard:5@{python(script)}", "random")


def test_a_silent_engine_is_given_up_on(monkeypatch):
    monkeypatch.setattr(external, "PATIENCE_SECONDS", 0.1)
    assert "did not answer" in refusal(f"hard@{python('input(); input()')}", "random")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("wizard", "easy"), "`wizard` is not a player"),
        (("sharp", "easy", "--game", "quantum3"), "are easy, medium, hard, master."),
        (("hard:0", "easy"), "`hard:0` is not a player"),
        (("hard@", "easy"), "it is empty"),
        (("hard@./no-such-engine", "easy"), "Cannot start"),
        (("easy", "easy", "--games", 3), "must be even"),
        (("easy", "easy", "--sequential", 5, 0), "the lower Elo first"),
        (("easy", "easy", "--sequential", "nan", 0), "the lower Elo first"),
        (("easy", "easy", "--sequential", -1e9, 0), "within ±1000"),
        (("easy", "easy", "--game", "chess"), "--game is"),
        (("easy", "easy", "--game", "quantum3", "--opening-moves", 30), "are over within"),
        (("easy", "openspiel:9", "--game", "quantum3"), "only ultimate"),
    ],
)
def test_bad_terms_are_explained(arguments, cause):
    assert cause in refusal(*arguments)


@needs_open_spiel
def test_medium_is_a_match_for_openspiel_at_200_simulations():
    assert 0.25 < figures("medium", "openspiel:200", "--games", 20)["share"] < 0.75


def test_a_missing_openspiel_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    assert "pip install open_spiel" in refusal("easy", "openspiel:200")


def test_elo_and_its_interval():
    result = result_of([1, 1, 1, 0] * 100)
    assert result[:4] == (300, 0, 100, 0.75)
    assert result.elo == pytest.approx(190.8, abs=0.1)
    # The pairs score 1 or a half, so their mean has a standard error of 0.25 / √200.
    assert (result.elo_low, result.elo_high) == pytest.approx((158.7, 223.0), abs=0.5)


def test_a_clean_sweep_or_all_draws_still_leaves_doubt():
    sweep, draws = result_of([1] * 20), result_of([0.5] * 20)
    assert 0 < sweep.elo_low < sweep.elo == sweep.elo_high == math.inf
    assert draws.elo_low < draws.elo == 0 < draws.elo_high
