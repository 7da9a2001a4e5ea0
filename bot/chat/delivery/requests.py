"""Every request to Discord goes through here, so that each has one kind of error."""

import logging
import re
from collections.abc import Awaitable
from datetime import timedelta
from enum import IntEnum
from http import HTTPStatus
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

log = logging.getLogger(__name__)


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    TOO_MANY_OLD_EDITS = 30046
    OPENING_DMS_TOO_FAST = 40003
    SENDING_PAUSED = 40004
    ALREADY_ACKNOWLEDGED = 40060
    BLOCKED_BY_CLOUDFLARE = 40333
    MISSING_ACCESS = 50001
    DMS_CLOSED = 50007
    NO_SHARED_SERVER = 50278
    MISSING_PERMISSIONS = 50013
    DEAD_TOKEN = 50027
    INVALID_BODY = 50035
    THREAD_ARCHIVED = 50083
    TWO_FACTOR_REQUIRED = 60003
    THREAD_EXISTS = 160004
    TOO_MANY_THREADS = 160006
    UPLOADS_LIMITED = 400001


_PASSING_TROUBLE = (
    Code.TOO_MANY_OLD_EDITS,
    Code.OPENING_DMS_TOO_FAST,
    Code.SENDING_PAUSED,
    Code.BLOCKED_BY_CLOUDFLARE,
)


class Undelivered(Exception):
    """Discord refused a request, or did not answer it."""

    def __init__(
        self,
        reason: str,
        *,
        code: int = 0,
        refused: bool = False,
        retry_after: timedelta = timedelta(),
        words: str = "",
    ) -> None:
        super().__init__(reason)
        self.words = words
        """These are Discord's own. They may quote a member, so they are never logged."""
        self.code = code
        self.refused = refused
        """Trying again would get the same answer. If not, the request may even have worked."""
        self.retry_after = retry_after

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

    @property
    def is_limited(self) -> bool:
        """A rate limit held the request back, so it is certain to have done nothing."""
        return self.retry_after > timedelta()

    @property
    def prevents_editing(self) -> bool:
        """Tell whether edits fail for now, so that anything urgent needs a new message."""
        return self.refused or self.code == Code.TOO_MANY_OLD_EDITS


class OutOfReach(Undelivered):
    """No request was made, because Discord would have had to refuse it."""

    def __init__(self) -> None:
        super().__init__("no token reaches it", refused=True)


class NotYet(Exception):
    """A job must stay, though nothing has failed."""

    def __init__(self, wait: timedelta = timedelta()) -> None:
        super().__init__(wait)
        self.wait = wait


async def request(pending: Awaitable[T]) -> T:
    try:
        return await pending
    except discord.HTTPException as error:
        # With no code it is a proxy's answer or a rejected token, and says nothing of this request.
        refused = (
            error.status < HTTPStatus.INTERNAL_SERVER_ERROR
            and error.status != HTTPStatus.TOO_MANY_REQUESTS
            and error.code not in (0, *_PASSING_TROUBLE)
        )
        if error.code == Code.INVALID_BODY:  # Logged here, as many callers shrug off a refusal.
            log.warning("Discord rejected what the bot sent: %s", _complaints(error))
        reason = f"HTTP {error.status}, code {error.code}"
        raise Undelivered(reason, code=error.code, refused=refused, words=error.text) from None
    except discord.RateLimited as error:
        wait = timedelta(seconds=error.retry_after)
        raise Undelivered(f"limited for {error.retry_after:.0f} s", retry_after=wait) from None
    except (OSError, aiohttp.ClientError) as error:
        # Only the name: these errors quote their URL, which can hold an interaction's token.
        raise Undelivered(type(error).__name__) from None


def _complaints(error: discord.HTTPException) -> str:
    """Discord names each field and its fault. A value that it quotes may be a member's words."""
    faults = error.text.split("\nIn ")
    return "; ".join(re.sub(r'(?s)".*"', '"…"', fault) for fault in faults)


async def unless_refused(pending: Awaitable[T]) -> T | None:
    """Return None if the thing asked for is gone or hidden. Any other failure is still raised."""
    try:
        return await request(pending)
    except Undelivered as error:
        if error.refused:
            return None
        raise
