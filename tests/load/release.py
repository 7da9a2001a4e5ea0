"""Compares this checkout with the last release, each under its own `make load`, in one sitting."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.load.bench import Target

TARGETS = {
    "cpu_ratio": Target(most=0.55),
    "main_cpu_ratio": Target(most=0.25),
    "moves_per_s_ratio": Target(least=3),
}
_RELEASE = "6e80747"
_CHECKOUT = Path(__file__).parents[2]
_STEP = 1.12
_SECONDS_BETWEEN_A_TABLES_TURNS = 10
_FAILURES = {"moves_per_s", "ack_p99_ms", "lost", "late", "refused", "errors"}


def run(rate, seconds):
    """CPU is compared at one rate, and then each is offered more until it fails to hold it."""
    with TemporaryDirectory() as folder:
        files = subprocess.run(
            ["git", "archive", _RELEASE], cwd=_CHECKOUT, capture_output=True, check=True
        )
        subprocess.run(["tar", "-xC", folder], input=files.stdout, check=True)
        theirs, ours = (_load(checkout, rate, seconds) for checkout in (folder, _CHECKOUT))
        they_hold = _most_held(folder, theirs, seconds)
        we_hold = _most_held(_CHECKOUT, they_hold, seconds, at_least=1.4)
    whole = theirs["cpu_ms_per_move"]
    return {
        "cpu_ratio": round(ours["cpu_ms_per_move"] / whole, 2),
        "main_cpu_ratio": round(ours["main_cpu_ms"] / whole, 2),
        "moves_per_s_ratio": round(we_hold["moves_per_s"] / they_hold["moves_per_s"], 2),
        "at_one_rate": {_RELEASE: theirs, "ours": ours},
        "at_the_most": {_RELEASE: they_hold, "ours": we_hold},
    }


def _most_held(checkout, held, seconds, at_least=1.0):
    """Climb from the rate that would keep one core busy."""
    rate = at_least * max(held["moves_per_s"], 1000 / held["cpu_ms_per_move"])
    while _FAILURES.isdisjoint((tried := _load(checkout, round(rate), seconds))["missed_targets"]):
        held, rate = tried, rate * _STEP
    return held


def _load(checkout, rate, seconds):
    games = max(1000, int(rate * _SECONDS_BETWEEN_A_TABLES_TURNS))
    options = [f"--games={games}", f"--rate={rate}", f"--seconds={seconds}", "--only-mixed"]
    done = subprocess.run(
        [sys.executable, "-m", "tests.load", *options],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdout=subprocess.PIPE,
        check=False,
    )
    print(f"{rate} a second: {done.stdout.decode()}", end="", file=sys.stderr, flush=True)
    return json.loads(done.stdout)
