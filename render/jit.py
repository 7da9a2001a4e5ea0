"""Compiles short loops with numba.

They keep the GIL. numpy would let go of it hundreds of times for each picture, and then wait each
time for a busy event loop to give it back.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    try:
        return cast(F, numba.njit(cache=True)(function))
    except RuntimeError:  # No folder is writable, so it is compiled at every start.
        return cast(F, numba.njit(function))
