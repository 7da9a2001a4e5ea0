"""Compiles search kernels with numba. Importing this module imports numba.

numba's cache does not notice an edit to a callee in another file, so each kernel shares a file
with everything that it calls.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event

F = TypeVar("F", bound=Callable[..., Any])

# Kernels never allocate. Without numba's runtime, passing an array costs no reference counting.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_kernels: list[Any] = []


def kernel(function: F) -> F:
    """A function that Python calls, and that runs outside the GIL."""
    compiled = numba.njit(fastmath=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # No folder for the cache is writable.
        compiled.enable_caching()
    _kernels.append(compiled)
    return cast(F, compiled)


def callee(function: F) -> F:
    """A function that only kernels call."""
    compiler = numba.njit(fastmath=True, no_cpython_wrapper=True, **_OPTIONS)
    return cast(F, compiler(function))


def inlined(function: F) -> F:
    """A callee in a hot loop."""
    compiler = numba.njit(fastmath=True, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(F, compiler(function))


def has_cache() -> bool:
    """Whether the kernels imported so far found a writable folder."""
    return all(compiled.stats.cache_path for compiled in _kernels)


def cache_in(folder: str) -> None:
    numba.config.CACHE_DIR = folder
    for compiled in _kernels:
        compiled.enable_caching()


@contextmanager
def refusing_to_compile(when: Callable[[], bool]) -> Iterator[None]:
    """Raise at this thread's next step of compiling if `when()`. Loading takes no such step."""
    thread = threading.current_thread()

    class Tripwire(event.Listener):  # type: ignore[misc]
        def on_start(self, step: object) -> None:
            if threading.current_thread() is thread and when():
                raise RuntimeError("Compiling is not allowed now.")

        def on_end(self, step: object) -> None:
            pass

    with event.install_listener("numba:run_pass", Tripwire()):
        yield
