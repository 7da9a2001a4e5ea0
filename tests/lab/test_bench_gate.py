import json

from typer.testing import CliRunner

from bot.cli import cli
from bot.rules import likeness
from tests.games import GAME_NAMES


def test_every_size_is_measured_and_a_gate_that_refuses_too_much_fails(monkeypatch):
    monkeypatch.setattr(likeness, "passes_near", lambda game, target: game[0].variant == "quantum3")
    result = CliRunner().invoke(cli, "bench gate --matches 100 --games 3 --json")
    sizes = json.loads(result.stdout)["sizes"]
    assert [*sizes] == GAME_NAMES
    assert (sizes["quantum3"]["refused"], sizes["quantum4"]["refused"]) == ([1, 1], [0, 0])
    assert result.exit_code == 1
