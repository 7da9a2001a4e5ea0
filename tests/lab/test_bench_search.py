import json
import sys

import pytest
import typer
from typer.testing import CliRunner

from bot.lab.bench.search import search
from tests.games import needs_open_spiel

app = typer.Typer()
app.command()(search)


@needs_open_spiel
def test_the_ratio_is_hards_rate_over_openspiels():
    figures = json.loads(CliRunner().invoke(app, ["--json", "--rounds", "1"]).stdout)
    assert figures.keys() == {"ratio", "hard", "master", "openspiel"}
    assert figures["ratio"] == pytest.approx(figures["hard"] / figures["openspiel"], abs=0.01)


def test_a_missing_openspiel_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    result = CliRunner().invoke(app)
    assert result.exit_code == 1
    assert "pip install open_spiel" in result.stderr
