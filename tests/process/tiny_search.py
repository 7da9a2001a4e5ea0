"""`bot.warming` with one tiny kernel in place of the searches. A test runs a copy of this file.

Prints what the kernel answers, and whether this process loaded it or compiled it.
"""

import asyncio
import logging
import sys

from bot import ai, warming
from bot.ai.jit import kernel

CHILDREN = {
    "working": (sys.executable, __file__, "child"),
    "failing": (sys.executable, "-c", "raise SystemExit(3)"),
    "missing": (f"{sys.executable}-missing",),
}


@kernel
def double(number):
    return 2 * number


async def main():
    ready = asyncio.Event()
    async with warming.in_background(ready):
        await ready.wait()
    assert len(double.signatures) == 1
    print(double(21), "loaded" if double.stats.cache_hits else "compiled")


if __name__ == "__main__":
    ai.warm_up = lambda: double(1)
    if sys.argv[1] == "child":
        warming._be_the_child()
    else:
        logging.basicConfig(level=logging.INFO)
        warming._CHILD = CHILDREN[sys.argv[1]]
        asyncio.run(main())
