import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.ai import Appraisal, Level, appraise, choose, effort, is_quick, usual_ms, warm_up
from bot.ai.quantum import style
from bot.rules import read_record, start
from bot.rules.levels import LADDERS, level_above
from tests.ai.positions import unfinished
from tests.games import (
    GAME_NAMES,
    QUANTUM_CYCLE,
    QUANTUM_EARLY_DRAW,
    ULTIMATE_DEAD_DRAW,
    ULTIMATE_X_WINS,
)

IN_BETWEEN = [Level.CASUAL, Level.SHARP, Level.STRONG, Level.EXPERT]


def with_each_level(*names):
    pairs = [(name, level) for name in names for level in LADDERS[start(name).family]]
    return pytest.mark.parametrize(("name", "level"), pairs)


@with_each_level(*GAME_NAMES)
def test_every_level_plays_a_whole_legal_game(name, level):
    position = start(name)
    while position.outcome is None:
        choice = choose(position, level, 5, ms=1)
        assert choice.move in position.legal_moves
        assert choice.nodes > 0
        position = position.play(choice.move)


@with_each_level("ultimate", "quantum3", "quantum5")
def test_a_seed_gives_the_same_choice_in_every_thread(name, level, monkeypatch):
    monkeypatch.setattr("bot.ai.ultimate.master.ITERATIONS", 5000)
    monkeypatch.setitem(style._MASTER_NODES, 5, 50_000)
    position = unfinished(name, 1)[4]
    seeds = [-1, 0, 10**5000] * 2
    with ThreadPoolExecutor(3) as pool:
        choices = list(pool.map(lambda seed: choose(position, level, seed), seeds))
    assert choices[:3] == choices[3:]


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
@pytest.mark.parametrize("name", ["ultimate", "quantum3"])
def test_seeds_vary_the_play(name, level):
    assert len({choose(start(name), level, seed).move for seed in range(12)}) > 1


@pytest.mark.parametrize("level", IN_BETWEEN)
def test_seeds_vary_the_replies_of_the_levels_in_between(level):
    positions = unfinished("ultimate", 1)[:20]
    assert len({tuple(choose(p, level, seed).move for p in positions) for seed in range(3)}) > 1


@pytest.mark.parametrize("level", IN_BETWEEN)
def test_a_thinking_time_does_not_change_the_levels_in_between(level):
    for position in unfinished("ultimate", 1)[:5]:
        assert choose(position, level, 0, ms=50) == choose(position, level, 0)


def test_a_level_that_the_game_lacks_is_refused():
    with pytest.raises(ValueError, match="quantum3 has no level called expert"):
        choose(start("quantum3"), Level.EXPERT, 0)


@pytest.mark.parametrize("family", LADDERS)
def test_each_level_leads_to_the_next_of_its_family(family):
    ladder = LADDERS[family]
    assert [level_above(family, level) for level in ladder] == [*ladder[1:], None]


def test_a_finished_game_has_no_move():
    with pytest.raises(ValueError, match="The game is over"):
        choose(read_record(ULTIMATE_X_WINS), Level.EASY, 0)


@pytest.mark.parametrize(
    ("record", "value"),
    [
        (ULTIMATE_X_WINS, 1),
        (ULTIMATE_DEAD_DRAW, 0),
        (f"{QUANTUM_CYCLE} b2", -1),
        (QUANTUM_EARLY_DRAW, 0),
    ],
)
def test_a_finished_game_is_appraised_at_its_result(record, value):
    assert appraise(read_record(record), ms=1) == Appraisal(value, None, exact=True)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_appraisals_are_in_range_and_name_a_legal_move(name):
    for position in unfinished(name, 1):
        appraisal = appraise(position, ms=1)
        assert appraisal.best in position.legal_moves
        assert appraisal.value in (-1, 0, 1) if appraisal.exact else -1 <= appraisal.value <= 1


def test_quick_levels_need_no_numba():
    script = """
import sys
from datetime import date
from bot.ai import choose, daily_opening, is_quick
from bot.rules.levels import LADDERS
from bot.rules import start
for position in (daily_opening(date(2027, 1, 1)), start("quantum3"), start("quantum8")):
    for level in LADDERS[position.family]:
        if is_quick(position, level):
            choose(position, level, 0)
print("numba" in sys.modules)
"""
    assert run_python(script) == "False"
    quick = [level for level in Level if is_quick(start("ultimate"), level)]
    assert quick == ["easy", "casual", "medium"]


@pytest.mark.parametrize("name", GAME_NAMES)
def test_easy_medium_hard_and_master_take_longer_in_turn(name):
    levels = (Level.EASY, Level.MEDIUM, Level.HARD, Level.MASTER)
    times = [usual_ms(start(name), level) for level in levels]
    assert times == sorted(times)


def test_warming_up_leaves_nothing_to_compile():
    script = """
import sys
from bot.ai import appraise, choose, warm_up
from bot.rules.levels import LADDERS
from tests.games import random_game
warm_up()
def kernels():
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("bot.ai")]
    found = [item for module in modules for item in vars(module).values()]
    return sum(len(item.signatures) for item in found if hasattr(item, "py_func"))
before = kernels()
for name in ("ultimate", "quantum3", "quantum4"):
    for position in random_game(name, 1)[:-1]:
        appraise(position, ms=1)
        for level in LADDERS[position.family]:
            choose(position, level, 0, ms=None if name == "quantum3" else 1)
print(before > 0, kernels() - before)
"""
    warm_up()
    assert run_python(script) == "True 0"


def test_kernels_compile_with_no_writable_cache_folder(tmp_path):
    # Files stand where the folders would go, since permissions do not stop root.
    for blocked in ("__pycache__", "home"):
        (tmp_path / blocked).touch()
    (tmp_path / "doubling.py").write_text(
        "from bot.ai.jit import kernel\n@kernel\ndef double(number):\n    return 2 * number\n"
    )
    script = f"""
import sys
sys.path.append({str(tmp_path)!r})
from doubling import double
print(double(21), double.stats.cache_path, double.targetoptions["nogil"])
"""
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(tmp_path / "home"))
    assert run_python(script, **folders) == "42 None True"


def test_a_thinking_time_is_used_and_kept_to(monkeypatch):
    done = []
    monkeypatch.setattr(effort, "perf_counter", lambda: sum(done) / 500_000)
    effort.spend(lambda count: done.append(count) or True, iterations=7, ms=100)
    assert 48_000 <= sum(done) <= 50_000
    assert len(done) < 12


def run_python(script, **environment):
    finished = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | environment, capture_output=True, text=True
    )
    assert finished.returncode == 0, finished.stderr
    return finished.stdout.strip()
