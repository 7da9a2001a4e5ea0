"""Compiles search kernels with numba. Importing this module imports numba.

numba's cache does not notice an edit to a callee in another file, so each kernel shares a file
with everything that it calls.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# Kernels never allocate. Without numba's runtime, passing an array costs no reference counting.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """A function that Python calls, and that runs outside the GIL."""
    try:
        return cast(F, numba.njit(cache=True, fastmath=True, **_OPTIONS)(function))
    except RuntimeError:
        # Neither the install nor the user's cache folder is writable: compile at every start.
        return cast(F, numba.njit(fastmath=True, **_OPTIONS)(function))


def callee(function: F) -> F:
    """A function that only kernels call."""
    compiler = numba.njit(fastmath=True, no_cpython_wrapper=True, **_OPTIONS)
    return cast(F, compiler(function))


def inlined(function: F) -> F:
    """A callee in a hot loop."""
    compiler = numba.njit(fastmath=True, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(F, compiler(function))
