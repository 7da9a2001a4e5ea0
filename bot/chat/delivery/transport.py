"""Makes a request to Discord's API, in place of discord.py's own loop.

That loop sleeps through limits of any length, even after a request that worked, and cannot safely
be cancelled. It also repeats a follow-up that may have been posted.
"""

import asyncio
import logging
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

import aiohttp
import discord

from bot.chat.delivery.cloudflare import PROBE_SECONDS
from bot.chat.delivery.endpoint import Endpoint
from bot.chat.delivery.invalid_requests import RefusedChannels
from bot.chat.delivery.pacing import Pacer
from bot.chat.delivery.requests import Code, Undelivered

log = logging.getLogger(__name__)

Attempt = Callable[[], Awaitable[tuple[aiohttp.ClientResponse, Any]]]
"""Sends the request once, and returns the response with its body."""

_TIME_LIMIT_SECONDS = 10
_MOST_TRIES_WHEN_LIMITED = 3
_MOST_REFUSALS_COUNTED, _HOUR_SECONDS = 10_000, 3600
_INVALID = HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS


class Transport:
    def __init__(self) -> None:
        self.refused_channels = RefusedChannels()
        self._pacer = Pacer()
        self._refusals = deque[tuple[float, str]](maxlen=_MOST_REFUSALS_COUNTED)

    def recent_refusals(self) -> dict[str, int]:
        """Count the last hour's answers that were errors, by their status and Discord's code."""
        since = time.monotonic() - _HOUR_SECONDS
        return dict(Counter(kind for at, kind in self._refusals if at > since).most_common())

    async def request(self, endpoint: Endpoint, attempt: Attempt, *, repeatable: bool) -> Any:
        """Return the answer's body. Raises what discord.py would, TimeoutError or Undelivered."""
        try:
            return await self._within_limits(endpoint, attempt)
        except (discord.DiscordServerError, aiohttp.ClientConnectionError) as first:
            if not repeatable:
                raise
            try:
                return await self._within_limits(endpoint, attempt)
            except (discord.HTTPException, discord.RateLimited, Undelivered):
                raise first from None  # A refusal now may only mean that the first one worked.

    async def _within_limits(self, endpoint: Endpoint, attempt: Attempt) -> Any:
        for _ in range(_MOST_TRIES_WHEN_LIMITED):
            self.refused_channels.require_allowed(endpoint)
            async with self._pacer.turn(endpoint), asyncio.timeout(_TIME_LIMIT_SECONDS):
                # Again, as a request that was ahead in the queue may have been refused.
                self.refused_channels.require_allowed(endpoint)
                response, body = await attempt()
                seconds = self._learn_from(endpoint, response, body)
                if response.status < HTTPStatus.MULTIPLE_CHOICES:
                    return body
                self._refusals.append((time.monotonic(), f"{response.status}/{_code_in(body)}"))
                if not _is_rate_limit(response, body):
                    raise _error_for(response, body)
        raise discord.RateLimited(seconds)

    def _learn_from(self, endpoint: Endpoint, response: aiohttp.ClientResponse, body: Any) -> float:
        """Return how long the answer asks the bot to wait."""
        pacer, headers = self._pacer, response.headers
        pacer.read_headers(endpoint, headers)
        if response.status in _INVALID and headers.get("X-RateLimit-Scope") != "shared":
            pacer.budget.spend(endpoint)
        if (seconds := _cloudflares_wait(response, body)) is not None:
            pacer.cloudflare.note_turned_away(endpoint.route, seconds)
            return min(seconds, PROBE_SECONDS)
        pacer.cloudflare.note_answered(endpoint.route)
        if _is_rate_limit(response, body):
            return self._obey(endpoint, body)
        if response.status < HTTPStatus.MULTIPLE_CHOICES:
            self.refused_channels.note_allowed(endpoint)
        else:
            self.refused_channels.note_refused(endpoint, _code_in(body))
        return 0

    def _obey(self, endpoint: Endpoint, limit: dict[str, Any]) -> float:
        seconds = float(limit["retry_after"])
        is_global = bool(limit.get("global")) and not endpoint.is_interaction
        what = "every request" if is_global else endpoint.route
        log.warning("Discord is limiting %s for %.1f s", what, seconds)
        self._pacer.shut(endpoint, seconds, globally=is_global)
        return seconds


def _code_in(body: Any) -> int:
    return int(body.get("code", 0)) if isinstance(body, dict) else 0


def _is_rate_limit(response: aiohttp.ClientResponse, body: Any) -> bool:
    """The limit on editing old messages is the caller's to deal with: it can post a new one."""
    is_old_edit = _code_in(body) == Code.TOO_MANY_OLD_EDITS
    return response.status == HTTPStatus.TOO_MANY_REQUESTS and not is_old_edit


def _cloudflares_wait(response: aiohttp.ClientResponse, body: Any) -> float | None:
    """Return the seconds that Cloudflare asks for, or None if the answer is Discord's."""
    if _is_rate_limit(response, body) and not (isinstance(body, dict) and "retry_after" in body):
        stated = response.headers.get("Retry-After", "")
        return max(int(stated), 1) if stated.isdecimal() else PROBE_SECONDS
    is_forbidden = response.status == HTTPStatus.FORBIDDEN
    return 0 if is_forbidden and _code_in(body) in (0, Code.BLOCKED_BY_CLOUDFLARE) else None


def _error_for(response: aiohttp.ClientResponse, body: Any) -> discord.HTTPException:
    if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return discord.DiscordServerError(response, body)
    kinds = {403: discord.Forbidden, 404: discord.NotFound}
    return kinds.get(response.status, discord.HTTPException)(response, body)
