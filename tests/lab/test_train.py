from itertools import islice

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from bot.ai import quantum
from bot.ai.openings import shipped_openings
from bot.ai.puzzles import Problem
from bot.ai.quantum import perfect
from bot.ai.ultimate import weights
from bot.lab.train import parts, tables, train
from bot.lab.train.learn import Learner
from bot.lab.train.selfplay import SAMPLE, look_back, play_games
from bot.rules import read_record
from tests.puzzles.check import fault

app = typer.Typer()
app.command()(train)
TINY_NET = ("--only", "net", "--generations", 3, "--games", 4)


def run(folder, *arguments):
    return CliRunner().invoke(app, ["--folder", str(folder), *map(str, arguments)])


def weights_in(folder):
    with (folder / weights.WEIGHTS_FILE).open("rb") as file:
        return weights.read_weights(file)


def test_a_stopped_run_resumes_to_the_same_net(tmp_path):
    straight, stopped = tmp_path / "straight", tmp_path / "stopped"
    assert "Generation 3" in run(straight, *TINY_NET).stderr
    assert "Stopped at a checkpoint" in run(stopped, *TINY_NET, "--stop-after", 0).stdout
    assert not (stopped / weights.WEIGHTS_FILE).exists()
    assert run(stopped, *TINY_NET, "--threads", 1).exit_code == 0
    assert weights_in(straight)["say_bias"].any()
    assert weights_in(straight).tobytes() == weights_in(stopped).tobytes()
    assert [file.name for file in stopped.glob("samples-*")] == ["samples-0002.npy"]


def test_a_late_surprise_reaches_the_labels_before_it():
    game = np.zeros(4, SAMPLE)
    # Each search bears out the last, until the second player turns out to be winning.
    game["value"] = expected = np.array([0.2, -0.2, 0.2, 0.6])
    look_back(game, expected, np.full(4, 0.5))
    assert game["value"] == pytest.approx([0.1, 0, -0.2, 0.6], abs=1e-6)
    assert game["suspense"] == pytest.approx([0.8, 0.8, 0.8, 0])


def test_studying_fits_the_samples():
    samples = play_games(weights.shipped(), games=20, iterations=16, seed=0)
    assert np.abs(samples["value"]).max() == 1
    random = np.random.default_rng(0)
    learner = Learner.fresh(random)
    before, _, after = (learner.study(samples, count, 5e-3, random) for count in (1, 60, 1))
    assert after < before / 2


def test_the_quantum_table_covers_every_early_position():
    assert tables.early_quantum_positions().keys() == perfect.shipped_table().keys()


def test_it_rebuilds_and_installs_the_quantum_table(tmp_path, monkeypatch):
    shipped = perfect.shipped_table()
    some = dict(islice(tables.early_quantum_positions().items(), 5))
    monkeypatch.setattr(tables, "early_quantum_positions", lambda: some)
    monkeypatch.setattr(quantum, "__path__", [str(tmp_path)])
    assert run(tmp_path / "work", "--only", "quantum", "--install").exit_code == 0
    with (tmp_path / perfect.TABLE_FILE).open("rb") as file:
        assert perfect.read_table(file) == {key: shipped[key] for key in some}


def test_it_lists_legal_openings(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "VETTING_ITERATIONS", 500)
    assert run(tmp_path, "--only", "openings", "--openings", 3).exit_code == 0
    lines = (tmp_path / "openings.txt").read_text().splitlines()
    assert [len(read_record(f"ultimate {line}").moves) for line in lines] == [4, 4, 4]


def test_it_rebuilds_the_first_of_quantums_openings(tmp_path):
    assert run(tmp_path, "--only", "quantum-openings", "--quantum-openings", 1).exit_code == 0
    built = (tmp_path / "quantum" / "openings.txt").read_text().split()
    assert built == [*map(str, shipped_openings("quantum")[0])]


def test_it_finds_puzzles_that_a_second_solver_proves(tmp_path):
    assert run(tmp_path, "--only", "puzzles", "--puzzles", 10).exit_code == 0
    lines = (
        line for file in tmp_path.glob("*/puzzles.txt") for line in file.read_text().splitlines()
    )
    found = [*map(Problem.read, lines)]
    assert {each.record.split()[0] for each in found} == {"ultimate", "quantum3", "quantum4"}
    assert {fault(each.record, each.solution, each.turns) for each in found} == {None}


@pytest.mark.parametrize(("file", "part"), [("checkpoint.npz", "net"), ("weights.npz", "openings")])
def test_a_damaged_file_is_explained(tmp_path, file, part):
    (tmp_path / file).write_text("not numbers")
    result = run(tmp_path, "--only", part)
    assert result.exit_code == 1
    assert "damaged" in result.stderr
