import json

from typer.testing import CliRunner

from bot.cli import cli
from bot.features.league.model.standings import Ranking


def test_every_board_is_timed():
    result = CliRunner().invoke(cli, "bench leaderboard --players 30 --days 20 --json")
    report = json.loads(result.stdout)
    assert report["results"] == 600
    assert set(report["boards"]) == set(Ranking)
    assert all(row["ms"] > 0 and row["ratio"] > 0 for row in report["boards"].values())
