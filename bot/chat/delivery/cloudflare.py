"""Keeps track of what Cloudflare, which stands in front of Discord, is turning away.

It does not say whether it means one route or the bot's whole address, and often relents long before
the time that it names. So a block is assumed to be narrow, and is probed.
"""

import logging
import time
from dataclasses import dataclass

log = logging.getLogger(__name__)

PROBE_SECONDS = 60
_ROUTES_THAT_SHOW_A_BAN = 3
"""Two would not do: when an edit fails, the apology for it goes by a second route."""
_EVERY_ROUTE = "every route"


@dataclass
class _Shutout:
    ends_at: float
    tried_at: float


class CloudflareBlocks:
    def __init__(self) -> None:
        self._blocks: dict[str, _Shutout] = {}
        self._failed_in_a_row: set[str] = set()
        """These routes were turned away since Discord last answered on any."""

    def seconds_shut(self, route: str) -> float:
        opens = (min(each.ends_at, each.tried_at + PROBE_SECONDS) for each in self._over(route))
        return max(opens, default=0) - time.monotonic()

    def note_sent(self, route: str) -> None:
        """Under a block this request is the probe, and others wait for what it finds."""
        for block in self._over(route):
            block.tried_at = time.monotonic()

    def note_answered(self, route: str) -> None:
        self._failed_in_a_row.clear()
        if self._blocks.pop(_EVERY_ROUTE, None):
            self._blocks.clear()
        self._blocks.pop(route, None)

    def note_turned_away(self, route: str, seconds: float) -> None:
        """`seconds` is the wait that Cloudflare asked for, which is 0 for its 403."""
        self._failed_in_a_row.add(route)
        if seconds:
            self._block(route, seconds)
        if len(self._failed_in_a_row) >= _ROUTES_THAT_SHOW_A_BAN:
            self._block(_EVERY_ROUTE, seconds or PROBE_SECONDS)

    def _block(self, what: str, seconds: float) -> None:
        now = time.monotonic()
        self._blocks[what] = _Shutout(ends_at=now + seconds, tried_at=now)
        wait = min(seconds, PROBE_SECONDS)
        log.warning("Cloudflare is blocking %s, which will be tried again in %.0f s", what, wait)

    def _over(self, route: str) -> list[_Shutout]:
        return [self._blocks[what] for what in (route, _EVERY_ROUTE) if what in self._blocks]
