import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from bot.lab.engine import engine
from tests.games import QUANTUM_CYCLE, ULTIMATE_DEAD_DRAW, ULTIMATE_X_WINS

app = typer.Typer()
app.command()(engine)


def ask(*requests):
    lines = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in requests]
    result = CliRunner().invoke(app, input=b"\n".join(lines))
    assert result.exit_code == 0, result.exception
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_it_plays_a_typed_move_and_suggests_a_reply():
    request = {"record": "ultimate e5", "play": " D 4", "level": "hard", "seed": 7, "other": []}
    reply, again = ask(request, request)
    assert reply == again
    assert (reply["record"], reply["turn"], reply["result"]) == ("ultimate e5 d4", "X", None)
    assert reply["legal"] == [f"{column}{row}" for row in "123" for column in "abc"]
    assert reply["move"] in reply["legal"]
    assert reply["nodes"] == 20_000


def test_ultimate_has_the_levels_in_between():
    levels = ("casual", "sharp", "strong", "expert")
    replies = ask(*({"record": "ultimate e5", "level": level} for level in levels))
    assert [reply["move"] in reply["legal"] for reply in replies] == [True] * 4


def test_only_the_record_is_required():
    assert ask({"record": QUANTUM_CYCLE}) == [
        {"record": QUANTUM_CYCLE, "turn": "X", "legal": ["a1", "b2"], "result": None}
    ]


def test_every_move_has_a_value_with_the_best_first():
    opening, collapse = ask(
        {"record": "ultimate e5", "values": True, "ms": 5},
        {"record": QUANTUM_CYCLE, "values": True},
    )
    assert sorted(opening["values"]) == sorted(opening["legal"])
    values = [*opening["values"].values()]
    assert values == sorted(values, reverse=True)
    assert all(0 < value < 1 for value in values)
    assert collapse["values"]["b2"] == 0


def test_a_thinking_time_replaces_the_usual_effort():
    [reply] = ask({"record": "quantum4", "level": "master", "ms": 5})
    assert reply["move"] in reply["legal"]


@pytest.mark.parametrize(
    ("record", "result"),
    [(ULTIMATE_X_WINS, "X"), (ULTIMATE_DEAD_DRAW, "draw"), (f"{QUANTUM_CYCLE} b2", "O")],
)
def test_a_finished_game_has_a_result_and_no_move(record, result):
    [reply] = ask({"record": record, "level": "easy"})
    assert [reply[key] for key in ("result", "turn", "legal", "move")] == [result, None, [], None]


BAD_REQUESTS = [
    ({"record": "ultimate e5", "play": "a1"}, "illegal", "outside the lit board"),
    ({"record": "ultimate", "play": "5"}, "ambiguous", "Several boards"),
    ({"record": "ultimate", "play": "\ud800"}, "unreadable", "doesn't read"),
    ({"record": "chess e4"}, "unreadable", "game's name"),
    ({"record": "ultimate e5 e5"}, "illegal", "Move 2"),
    ({}, "bad-request", '"record"'),
    ({"record": 5}, "bad-request", '"record" is a string'),
    ({"record": "ultimate", "play": ["e5"]}, "bad-request", '"play" is a string'),
    ({"record": "ultimate", "level": "wizard"}, "bad-request", "easy, casual, medium, sharp"),
    ({"record": "quantum3", "level": "sharp"}, "bad-request", ": easy, medium, hard, master."),
    ({"record": "ultimate", "seed": True}, "bad-request", '"seed" is a whole number'),
    ({"record": "ultimate", "ms": 0}, "bad-request", '"ms" is from 1'),
    ({"record": "ultimate", "ms": 10**400}, "bad-request", '"ms" is from 1'),
    ({"record": "ultimate", "ms": float("nan")}, "bad-request", '"ms" is a whole number'),
    ([], "bad-request", "one JSON object"),
    (b"", "bad-request", "one JSON object"),
    (b'{"record": ', "bad-request", "one JSON object"),
    (b"[" * 60_000, "bad-request", "one JSON object"),
    (b'{"seed": ' + b"9" * 9000 + b"}", "bad-request", "one JSON object"),
    (b"\xff\xfe\x00", "bad-request", "UTF-8"),
    (b"x" * 1_000_000, "bad-request", "at most"),
]


@pytest.mark.parametrize(("line", "code", "cause"), BAD_REQUESTS, ids=range(len(BAD_REQUESTS)))
def test_a_bad_request_is_explained_and_outlived(line, code, cause):
    refusal, reply = ask(line, {"record": "quantum3"})
    assert refusal["error"] == code
    assert cause in refusal["message"]
    assert len(reply["legal"]) == 36


def test_each_answer_is_flushed():
    command = [sys.executable, "-c", "from bot.lab.engine import engine; engine()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b'{"record": "ultimate e5"}\r\n')
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["turn"] == "O"
    assert process.returncode == 0
