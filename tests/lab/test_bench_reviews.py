"""The benchmark of reviews fails when they miss a target."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli import cli

BLUNDER = [[0, "a1", False], [-0.8, "d4", False], [-0.8, "a1", False]]
SOUND = [[0, "e5", False], [0, "d4", False], [0, "a1", False]]


@pytest.mark.parametrize(
    ("usual", "longer", "x", "o", "status", "said"),
    [
        (BLUNDER, BLUNDER, "easy", "master", 0, "found 1 of 1 blunders; 0 of the 1 moves"),
        (SOUND, BLUNDER, "easy", "master", 1, "found 0 of 1 blunders"),
        (BLUNDER, SOUND, "easy", "master", 1, "1 of the 1 moves that it named were sound"),
        (BLUNDER, BLUNDER, "master", "easy", 1, "easy 100.0%  master 6.9%"),
    ],
)
def test_kept_searches_are_judged(tmp_path, usual, longer, x, o, status, said):
    game = {"record": "ultimate e5 d4", "levels": {"X": x, "O": o}, "usual": usual}
    kept = tmp_path / "kept.jsonl"
    kept.write_text(json.dumps(game | {"longer": longer}))
    result = CliRunner().invoke(cli, ["bench", "reviews", "--games", "1", "--keep", str(kept)])
    assert (result.exit_code, said in result.output) == (status, True)
