"""Spends a fixed effort, or a thinking time, on a search that can be continued."""

from collections.abc import Callable
from time import perf_counter

_FIRST_SLICE = 128


def spend(advance: Callable[[int], bool], iterations: int, ms: float | None) -> None:
    """Call `advance(count)`, which says whether more thought could help, until the effort is spent.

    Kernels cannot read the clock, so a thinking time is spent in slices of half of what is left.
    There are few of them, because each return to Python may have to wait for the GIL.
    """
    if ms is None:
        advance(iterations)
        return
    began = perf_counter()
    allowed = ms / 1000
    done, count = 0, _FIRST_SLICE
    while advance(count):
        done += count
        used = perf_counter() - began
        if used >= 0.97 * allowed:
            return
        affordable = int(done * (allowed - used) / used)
        count = max(_FIRST_SLICE // 4, min(affordable // 2, 16 * done))
