"""Every call to Discord goes through here, so that each has a time limit and one kind of error."""

import asyncio
from collections.abc import Awaitable
from enum import IntEnum
from http import HTTPStatus
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

_TIME_LIMIT_SECONDS = 10


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    TOO_MANY_OLD_EDITS = 30046
    ALREADY_ACKNOWLEDGED = 40060
    MISSING_ACCESS = 50001
    MISSING_PERMISSIONS = 50013
    DEAD_TOKEN = 50027
    THREAD_EXISTS = 160004
    TOO_MANY_THREADS = 160006


class Undelivered(Exception):
    """Discord refused a call, or did not answer it."""

    def __init__(self, reason: str, *, code: int = 0, refused: bool = False) -> None:
        super().__init__(reason)
        self.code = code
        self.refused = refused
        """Trying again would get the same answer. If not, the call may even have worked."""

    @property
    def interaction_is_dead(self) -> bool:
        return self.code in (
            Code.UNKNOWN_INTERACTION,
            Code.ALREADY_ACKNOWLEDGED,
            Code.UNKNOWN_WEBHOOK,
            Code.DEAD_TOKEN,
        )

    @property
    def lacks_permission(self) -> bool:
        return self.code in (Code.MISSING_ACCESS, Code.MISSING_PERMISSIONS)


async def call(request: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(_TIME_LIMIT_SECONDS):
            return await request
    except discord.HTTPException as error:
        is_limited = error.status == HTTPStatus.TOO_MANY_REQUESTS
        refused = (error.status < 500 and not is_limited) or error.code == Code.TOO_MANY_OLD_EDITS
        reason = f"HTTP {error.status}, code {error.code}"
        raise Undelivered(reason, code=error.code, refused=refused) from None
    except (OSError, aiohttp.ClientError, discord.RateLimited) as error:
        # Only the name: these errors quote their URL, which can hold an interaction's token.
        raise Undelivered(type(error).__name__) from None
