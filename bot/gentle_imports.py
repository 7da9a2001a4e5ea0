"""Lets a thread import a large library while the others have work to do.

Python's threads have no priorities for the GIL. Answering a tap lets go of it many times, and
each time would wait for the importing thread to hand it back.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.abc import MetaPathFinder
from time import perf_counter, process_time, sleep

_TURN_SECONDS = 0.01
_NAP_SECONDS = 0.002
_MOST_NAPS = 20
"""Between turns, so that a bot that is never idle still finishes importing."""
_BUSY_SHARE = 0.25


@contextmanager
def giving_way() -> Iterator[None]:
    """Between this thread's imports, waits a little for the rest of the process to fall idle."""
    pauser = _Pauser()
    # New lists, because another thread may be partway through the old one.
    sys.meta_path = [pauser, *sys.meta_path]
    try:
        yield
    finally:
        sys.meta_path = [finder for finder in sys.meta_path if finder is not pauser]


class _Pauser(MetaPathFinder):
    """Finds nothing, but is asked about every new module."""

    def __init__(self) -> None:
        self._thread = threading.current_thread()
        self._turn_ends = perf_counter()

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if threading.current_thread() is self._thread and perf_counter() >= self._turn_ends:
            _wait_for_a_lull()
            self._turn_ends = perf_counter() + _TURN_SECONDS


def _wait_for_a_lull() -> None:
    for _ in range(_MOST_NAPS):
        before = process_time()
        sleep(_NAP_SECONDS)
        if process_time() - before < _BUSY_SHARE * _NAP_SECONDS:
            return
