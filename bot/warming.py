"""Gets every compiled loop ready, so that nobody's move waits for one."""

import gc
import subprocess
import sys
from contextlib import suppress

import numba
from numba.core import event

from bot import ai, pictures

_OBJECTS_BETWEEN_COLLECTIONS = 10_000


class _NotCached(Exception):
    pass


class _Tripwire(event.Listener):  # type: ignore[misc]
    def on_start(self, compiling: object) -> None:
        raise _NotCached

    def on_end(self, compiling: object) -> None:
        pass


def warm_up() -> None:
    """A process that compiles holds 70 MB more for ever, so a child fills the cache if it can."""
    if _can_cache() and not _loads_from_cache():
        with suppress(OSError):
            quiet = subprocess.DEVNULL
            command = [sys.executable, "-P", "-m", __name__]
            subprocess.run(command, stdin=quiet, stdout=quiet, stderr=quiet, check=False)
    _use_every_loop()
    # numba's objects never die, and walking them would stall every full collection.
    gc.collect()
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _can_cache() -> bool:
    try:
        numba.njit(cache=True)(_can_cache)  # This only looks for a writable folder.
    except RuntimeError:
        return False
    return True


def _loads_from_cache() -> bool:
    try:
        with event.install_listener("numba:compile", _Tripwire()):
            _use_every_loop()
    except _NotCached:
        return False
    return True


def _use_every_loop() -> None:
    ai.warm_up()
    pictures.warm_up()


if __name__ == "__main__":
    _use_every_loop()
