"""Discord's rate limits: a bucket for each route and resource, and 50 calls a second in all."""

import math
import time
from collections import Counter, OrderedDict, deque
from dataclasses import dataclass

from tests.loopback.model import ApiError

GLOBAL_A_SECOND = 50
# Discord publishes no sizes. These are calls and seconds, as its users report them.
_SIZES = {"POST messages": (5, 5), "PATCH message": (5, 5)}
_TOKEN_SIZE, _USUAL_SIZE = (5, 2), (5, 1)
_SECONDS_TO_HEAR = 2
"""Calls that were on their way when the bot was told of a ban are not its fault."""


class Limited(ApiError):
    def __init__(self, scope, seconds, code=0, headers=None):
        super().__init__(429, code)
        self.scope = scope
        self.details = {"retry_after": math.ceil(seconds * 1000) / 1000}
        self.details["global"] = scope == "global"
        # Without Via, discord.py takes a 429 for Cloudflare's.
        self.headers = {"Via": "1.1 google", "Retry-After": str(math.ceil(seconds))}
        self.headers |= {"X-RateLimit-Scope": scope, **(headers or {})}
        if scope == "global":
            self.headers["X-RateLimit-Global"] = "true"


@dataclass(slots=True)
class _Bucket:
    remaining: int
    resets_at: float


class Limits:
    def __init__(self):
        self.ban_seconds = 65
        """What passing the global limit costs."""
        self.refused = Counter()
        """Every 429, by scope."""
        self.earned = Counter()
        """By route, the 429s that the bot had been told enough to avoid."""
        self._recent = deque(maxlen=GLOBAL_A_SECOND)
        self._banned_until, self._told_at = 0, None
        self._buckets = OrderedDict()

    def ban(self, seconds):
        """A global 429 out of the blue."""
        self._banned_until, self._told_at = time.perf_counter() + seconds, None

    def meet_new_process(self):
        """It knows nothing of what the last one was told."""
        self._told_at = None
        self._buckets.clear()

    def leave_one_call(self, route, resource, seconds):
        self._buckets[route, str(resource)] = _Bucket(1, time.perf_counter() + seconds)

    def count_globally(self, route):
        now = time.perf_counter()
        if now < self._banned_until:
            self._told_at = self._told_at or now
            if now > self._told_at + _SECONDS_TO_HEAR:
                self.earned[f"{route}, during a ban"] += 1
        elif len(self._recent) == GLOBAL_A_SECOND and now - self._recent[0] < 1:
            self._banned_until, self._told_at = now + self.ban_seconds, now
            self.earned["global"] += 1
        else:
            self._recent.append(now)
            return
        raise Limited("global", self._banned_until - now)

    def count_in_bucket(self, route, resource):
        """Returns the headers that describe the bucket."""
        now, key = time.perf_counter(), (route, resource)
        size, seconds = _TOKEN_SIZE if "webhook" in route else _SIZES.get(route, _USUAL_SIZE)
        bucket = self._buckets.get(key)
        if bucket is None or bucket.resets_at <= now:
            self._forget_the_expired(now)
            bucket = self._buckets[key] = _Bucket(size, now + seconds)
            self._buckets.move_to_end(key)
        left = math.ceil((bucket.resets_at - now) * 1000) / 1000
        headers = {
            "X-RateLimit-Limit": str(size),
            "X-RateLimit-Remaining": str(max(0, bucket.remaining - 1)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": str(left),
            "X-RateLimit-Bucket": route.encode().hex(),
        }
        if not bucket.remaining:
            self.earned[route] += 1
            raise Limited("user", left, headers=headers)
        bucket.remaining -= 1
        return headers

    def _forget_the_expired(self, now):
        while self._buckets and next(iter(self._buckets.values())).resets_at <= now:
            self._buckets.popitem(last=False)
