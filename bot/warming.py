"""Gets the compiled searches ready behind a bot that is already serving.

Compiling is mostly Python, so in the bot it would hold the GIL, and 70 MB for ever. A child
process does it instead, and the bot only loads what the child leaves in numba's cache.
"""

import asyncio
import gc
import logging
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress

from bot import ai, gentle_imports

log = logging.getLogger(__name__)

_CHILD = (sys.executable, "-P", "-m", __name__)
_CHILD_NICENESS = 10
_POLL_SECONDS = 0.05
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


@asynccontextmanager
async def in_background(ready: asyncio.Event) -> AsyncIterator[None]:
    """Holds `ready` clear until the searches are. Leaving the block stops any compiling."""
    stopping = threading.Event()

    async def prepare() -> None:
        try:
            await asyncio.to_thread(warm_up, stopping)
            log.info("The searches are ready")
        except Exception:
            if stopping.is_set():
                return
            # Each search will try again, and its player be told, which beats waiting for ever.
            log.exception("The searches could not be prepared")
        ready.set()

    log.info("Preparing the searches in the background")
    ready.clear()
    preparing = asyncio.create_task(prepare())
    try:
        yield
    finally:
        stopping.set()
        await preparing


def warm_up(stopping: threading.Event) -> None:
    """Return once every search is loaded. Raises if `stopping` cuts it short."""
    with _sparing_the_collector(), gentle_imports.giving_way():
        from bot.ai import jit

        if not (_load() or (jit.has_cache() and _compile_in_child(stopping) and _load())):
            _compile_without_the_cache(stopping)


@contextmanager
def _sparing_the_collector() -> Iterator[None]:
    """Modules' objects never die, and a full collection holds up every tap while it walks them."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    yield
    gc.freeze()


def _load() -> bool:
    """False if the cache lacks a search, or is damaged."""
    from bot.ai import jit

    with suppress(Exception), jit.refusing_to_compile(when=lambda: True):
        ai.warm_up()
        return True
    return False


def _compile_without_the_cache(stopping: threading.Event) -> None:
    """Through a temporary one if possible, and as a last resort in this process."""
    from bot.ai import jit

    log.warning(
        "numba's cache could not be used, so the searches are compiled for this run only. "
        "Set NUMBA_CACHE_DIR to an empty folder that the bot can write to"
    )
    with ExitStack() as cleanup:
        with suppress(OSError):
            folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="ninefold-"))
            jit.cache_in(folder)
            _compile_in_child(stopping, NUMBA_CACHE_DIR=folder)
        with jit.refusing_to_compile(when=stopping.is_set):
            ai.warm_up()


def _compile_in_child(stopping: threading.Event, **variables: str) -> bool:
    """True if it succeeded."""
    log.info("Compiling the searches. Levels that need none can be played meanwhile")
    try:
        child = subprocess.Popen(
            _CHILD,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)} | variables,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
    except OSError as error:
        log.warning("The compiler could not be started: %s", error)
        return False
    with child:
        while child.poll() is None:
            if stopping.wait(_POLL_SECONDS):
                child.kill()
                raise RuntimeError("The bot is stopping.")
    if child.returncode:
        log.warning("The compiler ended with status %d", child.returncode)
    return child.returncode == 0


def _be_the_child() -> None:
    def end_with_the_bot() -> None:
        os.read(sys.stdin.fileno(), 1)  # The pipe closes even if the bot is killed.
        os._exit(1)

    # Ctrl+C and systemd signal both processes, and the bot would take that for a failure.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(_CHILD_NICENESS)
    threading.Thread(target=end_with_the_bot, daemon=True).start()
    ai.warm_up()


if __name__ == "__main__":
    _be_the_child()
