import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from bot.lab.draw import draw
from bot.pictures import draw_board, draw_replay
from bot.rules import read_record
from tests.games import QUANTUM_LAST_SQUARE


def run(record, file):
    app = typer.Typer()
    app.command()(draw)
    return CliRunner().invoke(app, [record, "-o", str(file)], catch_exceptions=False)


@pytest.mark.parametrize(("name", "drawer"), [("a.png", draw_board), ("a.GIF", draw_replay)])
def test_it_writes_the_same_bytes_as_the_bot_posts(tmp_path, name, drawer):
    assert run(QUANTUM_LAST_SQUARE, tmp_path / name).exit_code == 0
    assert (tmp_path / name).read_bytes() == drawer(read_record(QUANTUM_LAST_SQUARE)).data


@pytest.mark.parametrize(
    ("record", "name", "message"),
    [
        ("chess e4", "a.png", "A record starts with the game's name"),
        ("", "a.png", "A record starts with the game's name"),
        ("ultimate e5 a1", "a.png", "Move 2 of the record: a1 is outside the lit board"),
        ("ultimate e5", "a.jpg", "must end in .png"),
        ("ultimate e5", "missing/a.png", "Cannot write"),
    ],
)
def test_a_mistake_is_explained_and_writes_nothing(tmp_path, record, name, message):
    result = run(record, tmp_path / name)
    assert result.exit_code == 1
    assert message in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
@pytest.mark.parametrize("record", ["ultimate e5 d4", "quantum3 a1-b2 a1-b2"])
def test_the_command_imports_no_compiler(tmp_path, record, name):
    command = [sys.executable, "-X", "importtime", "-m", "bot", "draw", record, "-o"]
    done = subprocess.run([*command, tmp_path / name], capture_output=True, text=True, check=True)
    packages = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "PIL" in packages
    assert not packages & {"numba", "llvmlite"}
    assert (tmp_path / name).stat().st_size


def test_it_takes_another_sites_notation_and_says_so(tmp_path):
    result = run("1. 5-5 5-1 2. 1-9", tmp_path / "a.png")
    assert "boards and cells from 1" in result.stdout
    assert (tmp_path / "a.png").read_bytes() == draw_board(read_record("ultimate e5 d4 c3")).data
