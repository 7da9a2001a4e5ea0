import importlib
import math
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot import gentle_imports


class Machine:
    """Its clock moves only in naps, during which other threads do the work that is waiting."""

    now = cpu = work = 0

    def sleep(self, seconds):
        done = min(seconds, self.work)
        self.now, self.cpu, self.work = self.now + seconds, self.cpu + done, self.work - done


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(gentle_imports, "sleep", machine.sleep)
    monkeypatch.setattr(gentle_imports, "perf_counter", lambda: machine.now)
    monkeypatch.setattr(gentle_imports, "process_time", lambda: machine.cpu)
    return machine


@pytest.fixture
def ms_to_import(machine, tmp_path, monkeypatch):
    (tmp_path / "large_library.py").write_text("ANSWER = 42")
    monkeypatch.syspath_prepend(tmp_path)

    def ms_to_import():
        before = machine.now
        assert importlib.import_module("large_library").ANSWER == 42
        del sys.modules["large_library"]
        return round(1000 * (machine.now - before))

    return ms_to_import


@pytest.mark.parametrize(("work", "waited_ms"), [(0, 2), (0.02, 22), (math.inf, 40)])
def test_an_import_waits_for_other_work_but_not_for_ever(machine, ms_to_import, work, waited_ms):
    machine.work = work
    with gentle_imports.giving_way():
        assert ms_to_import() == waited_ms


def test_imports_get_a_turn_after_each_wait(machine, ms_to_import):
    machine.work = math.inf
    with gentle_imports.giving_way():
        assert [ms_to_import(), ms_to_import()] == [40, 0]
        machine.now += 0.011
        assert ms_to_import() == 40


def test_other_threads_do_not_wait(machine, ms_to_import):
    machine.work = math.inf
    with gentle_imports.giving_way(), ThreadPoolExecutor() as pool:
        assert pool.submit(ms_to_import).result() == 0


def test_imports_are_as_before_even_after_a_failure():
    finders = list(sys.meta_path)
    with pytest.raises(ModuleNotFoundError), gentle_imports.giving_way():
        importlib.import_module("no_such_library")
    assert sys.meta_path == finders
