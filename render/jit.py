"""Compiles loops with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F, *, nogil: bool = False) -> F:
    """For a short loop. Letting go of the GIL would cost a wait for the event loop to return it."""
    try:
        return cast(F, numba.njit(cache=True, nogil=nogil)(function))
    except RuntimeError:  # No folder is writable, so it is compiled at every start.
        return cast(F, numba.njit(nogil=nogil)(function))


def unlocked(function: F) -> F:
    """For a long loop, which runs outside the GIL."""
    return compiled(function, nogil=True)
