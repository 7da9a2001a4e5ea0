import json
from itertools import islice

import pytest
import typer
from typer.testing import CliRunner

from bot.lab.bench.pictures import mid_game_positions, pictures
from tests.games import GAME_NAMES


def run(*arguments):
    app = typer.Typer()
    app.command()(pictures)
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_json_has_a_ratio_and_a_size_for_every_game():
    figures = json.loads(run("--json", "--positions", "3").stdout)
    assert list(figures) == GAME_NAMES
    for game, row in figures.items():
        assert row["ratio"] == pytest.approx(row["ms"] / row["baseline_ms"], rel=0.02, abs=0.002)
        assert 0 < row["bytes"] <= row["max_bytes"] <= (60_000 if game == "ultimate" else 100_000)


def test_the_table_names_every_game():
    table = run("--positions", "1").stdout
    assert all(game in table for game in GAME_NAMES)


def test_no_positions_is_a_usage_error():
    assert run("--positions", "0").exit_code == 2


@pytest.mark.parametrize("game", ["ultimate", "quantum3"])
def test_positions_are_mid_game_and_never_repeat(game):
    positions = list(islice(mid_game_positions(game), 50))
    assert len({position.record for position in positions}) == 50
    assert all(position.moves and position.outcome is None for position in positions)
