"""Keeps the bot from requests that Discord counts against it.

Ten thousand answers of 401, 403 or 429 in ten minutes get its address banned.
"""

import logging
import time
from collections import OrderedDict, deque
from dataclasses import dataclass, field

from bot.chat.delivery.endpoint import Endpoint
from bot.chat.delivery.requests import Code, Undelivered

log = logging.getLogger(__name__)

_MINUTE = 60
_MOST_BY_THE_BOTS_TOKEN, _MOST_BY_INTERACTIONS = 100, 300
"""These are for a minute. They are counted apart, so that neither kind can stop the other."""
_ANY_REQUEST = "any", False


class InvalidRequestBudget:
    """Holds requests back while too many have lately been invalid, whatever the cause."""

    def __init__(self) -> None:
        self._times: dict[bool, deque[float]] = {
            False: deque(maxlen=_MOST_BY_THE_BOTS_TOKEN),
            True: deque(maxlen=_MOST_BY_INTERACTIONS),
        }

    def spend(self, endpoint: Endpoint) -> None:
        was_open = self.seconds_shut(endpoint) <= 0
        self._times[endpoint.is_interaction].append(time.monotonic())
        if was_open and (seconds := self.seconds_shut(endpoint)) > 1:
            log.warning("Discord has refused too many requests, so others wait %.0f s", seconds)

    def seconds_shut(self, endpoint: Endpoint) -> float:
        times = self._times[endpoint.is_interaction]
        return times[0] + _MINUTE - time.monotonic() if len(times) == times.maxlen else 0


@dataclass
class _ChannelAccess:
    forgotten_at: float
    permissions: int | None = None
    """These are the bot's, as the latest interaction there gave them."""
    refusals: dict[tuple[str, bool], int] = field(default_factory=dict)
    """Discord's code, by route and by whether there was an upload, which needs a permission."""


class RefusedChannels:
    """Remembers for a minute what the bot may not do in a channel, and refuses that by itself."""

    def __init__(self) -> None:
        self._channels: OrderedDict[str, _ChannelAccess] = OrderedDict()

    def require_allowed(self, endpoint: Endpoint) -> None:
        """Fetching the channel is how the bot asks whether it is still shut out, so that goes."""
        if not endpoint.is_about_a_channel or endpoint.fetches_a_channel:
            return
        self._forget_the_old()
        refusals = known.refusals if (known := self._channels.get(endpoint.resource)) else {}
        if code := refusals.get(_ANY_REQUEST) or refusals.get(_kind_of(endpoint)):
            raise Undelivered(f"refused a moment ago with code {code}", code=code, refused=True)

    def note_refused(self, endpoint: Endpoint, code: int) -> None:
        if endpoint.is_about_a_channel and code in (Code.MISSING_ACCESS, Code.MISSING_PERMISSIONS):
            is_hidden = code == Code.MISSING_ACCESS and endpoint.route.startswith("GET")
            kind = _ANY_REQUEST if is_hidden else _kind_of(endpoint)
            self._access_to(endpoint.resource).refusals[kind] = code

    def note_allowed(self, endpoint: Endpoint) -> None:
        if endpoint.fetches_a_channel:
            self._channels.pop(endpoint.resource, None)

    def note_permissions(self, channel_id: int, permissions: int, *, can_view: bool) -> None:
        """An interaction tells of a manager's change at once, and at no cost."""
        known = self._access_to(str(channel_id))
        if known.permissions != permissions:
            known.permissions, known.refusals = permissions, {}
        if not can_view:
            known.refusals[_ANY_REQUEST] = Code.MISSING_ACCESS

    def _access_to(self, channel: str) -> _ChannelAccess:
        self._forget_the_old()
        return self._channels.setdefault(channel, _ChannelAccess(time.monotonic() + _MINUTE))

    def _forget_the_old(self) -> None:
        now = time.monotonic()
        while self._channels and next(iter(self._channels.values())).forgotten_at <= now:
            self._channels.popitem(last=False)


def _kind_of(endpoint: Endpoint) -> tuple[str, bool]:
    return endpoint.route, endpoint.has_upload
