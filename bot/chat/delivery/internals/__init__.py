"""Everything that reaches into discord.py is in this package. Check it when upgrading."""

from bot.chat.delivery.internals.addresses import (
    api_url,
    gateway_url,
    point_at_proxies,
    use_forward_proxy,
)
from bot.chat.delivery.internals.client import LeanClient
from bot.chat.delivery.internals.events import (
    is_only_on_an_account,
    newest_message_id,
    picked_member,
)
from bot.chat.delivery.internals.shards import Pulse

__all__ = [
    "LeanClient",
    "Pulse",
    "api_url",
    "gateway_url",
    "is_only_on_an_account",
    "newest_message_id",
    "picked_member",
    "point_at_proxies",
    "use_forward_proxy",
]
