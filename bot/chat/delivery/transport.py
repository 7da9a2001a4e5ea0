"""Makes a call to Discord's API, in place of discord.py's own loop.

That loop sleeps through limits of any length, even after a call that worked, and cannot safely be
cancelled. It also repeats a follow-up that may have been posted.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

import aiohttp
import discord

from bot.chat.delivery.calls import Code
from bot.chat.delivery.pacing import Ban, Endpoint, Pacer

log = logging.getLogger(__name__)

Attempt = Callable[[], Awaitable[tuple[aiohttp.ClientResponse, Any]]]
"""Sends the request once, and returns the response with its body."""

_TIME_LIMIT_SECONDS = 10
_MOST_TRIES_WHEN_LIMITED = 3
_UNSTATED_BAN_SECONDS = 60


class Transport:
    def __init__(self) -> None:
        self._pacer = Pacer()

    async def request(self, endpoint: Endpoint, attempt: Attempt, *, repeatable: bool) -> Any:
        """The answer's body. Raises what discord.py would, or TimeoutError."""
        try:
            return await self._within_limits(endpoint, attempt)
        except (discord.DiscordServerError, aiohttp.ClientConnectionError) as first:
            if not repeatable:
                raise
            try:
                return await self._within_limits(endpoint, attempt)
            except (discord.HTTPException, discord.RateLimited):
                raise first from None  # A refusal now may only mean that the first one worked.

    async def _within_limits(self, endpoint: Endpoint, attempt: Attempt) -> Any:
        for _ in range(_MOST_TRIES_WHEN_LIMITED):
            async with self._pacer.turn(endpoint), asyncio.timeout(_TIME_LIMIT_SECONDS):
                response, body = await attempt()
                self._pacer.read_headers(endpoint, response.headers)
                if response.status < HTTPStatus.MULTIPLE_CHOICES:
                    return body
                if not _is_rate_limit(response, body):
                    raise _error_for(response, body)
                seconds = self._obey(endpoint, response, body)
        raise discord.RateLimited(seconds)

    def _obey(self, endpoint: Endpoint, response: aiohttp.ClientResponse, body: Any) -> float:
        limited: Endpoint | Ban
        if isinstance(body, dict) and "retry_after" in body:
            seconds = float(body["retry_after"])
            is_global = body.get("global") and not endpoint.is_interaction
            limited = Ban.GLOBAL if is_global else endpoint
        else:
            stated = response.headers.get("Retry-After", "")
            limited, seconds = (
                Ban.ADDRESS,
                int(stated) if stated.isdecimal() else _UNSTATED_BAN_SECONDS,
            )
        what = "every call" if isinstance(limited, Ban) else endpoint.route
        log.warning("Discord is limiting %s for %.1f s", what, seconds)
        self._pacer.shut(limited, seconds)
        return seconds


def _is_rate_limit(response: aiohttp.ClientResponse, body: Any) -> bool:
    """The limit on editing old messages is the caller's to deal with: it can post a new one."""
    is_old_edit = isinstance(body, dict) and body.get("code") == Code.TOO_MANY_OLD_EDITS
    return response.status == HTTPStatus.TOO_MANY_REQUESTS and not is_old_edit


def _error_for(response: aiohttp.ClientResponse, body: Any) -> discord.HTTPException:
    if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return discord.DiscordServerError(response, body)
    kinds = {403: discord.Forbidden, 404: discord.NotFound}
    return kinds.get(response.status, discord.HTTPException)(response, body)
