"""Compiles search kernels with numba. Importing this module imports numba."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

Array = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

# Kernels never allocate. Without numba's runtime, passing an array costs no reference counting.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_kernels: list[Any] = []


def kernel(function: F) -> F:
    """Compile a function that Python calls, and that runs outside the GIL."""
    compiled = numba.njit(fastmath=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # No folder for the cache is writable.
        _enable_caching(compiled)
    _kernels.append(compiled)
    return cast(F, compiled)


def callee(function: F) -> F:
    """Compile a function that only kernels call."""
    compiler = numba.njit(fastmath=True, no_cpython_wrapper=True, **_OPTIONS)
    return cast(F, compiler(function))


def inlined(function: F) -> F:
    """Compile a callee for a hot loop."""
    compiler = numba.njit(fastmath=True, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(F, compiler(function))


def has_compiled() -> bool:
    """Tell whether this process has added a kernel to the cache, which another could now load."""
    return any(each.stats.cache_misses and each.stats.cache_path for each in _kernels)


def _enable_caching(compiled: Any) -> None:
    compiled.enable_caching()
    # numba watches only a kernel's own file, and would miss a change in what the kernel calls.
    index = compiled._cache._cache_file
    folder = Path(compiled.py_func.__code__.co_filename).parent
    index._source_stamp = (_digest(folder), _digest(Path(__file__).parent))
    load = compiled._cache.load_overload

    def load_unless_cut_short(*signature: object) -> object:
        try:
            return load(*signature)
        except (EOFError, pickle.UnpicklingError):  # A power cut can leave such a file.
            compiled._cache.flush()
            return None

    compiled._cache.load_overload = load_unless_cut_short


@cache
def _digest(folder: Path) -> bytes:
    return blake2b(b"".join(file.read_bytes() for file in sorted(folder.rglob("*.py")))).digest()
