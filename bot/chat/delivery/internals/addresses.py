"""Points discord.py at the API, the gateway and any proxy that the host has chosen."""

import copy

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route

from bot.config import Config
from bot.config.proxy import proxy_for


def api_url() -> yarl.URL:
    return yarl.URL(Route.BASE)


def gateway_url() -> yarl.URL:
    return DiscordWebSocket.DEFAULT_GATEWAY


def point_at_proxies(config: Config) -> None:
    if config.api_url:
        Route.BASE = str(config.api_url).rstrip("/")
    if config.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(config.gateway_url))


def use_forward_proxy(client: discord.Client) -> None:
    """Call after `point_at_proxies`, and before logging in."""
    _set_proxy(client.http, api_url())
    proxy_for(gateway_url())  # A bad value stops the start, and is not retried.

    async def connect(url: str, *, compress: int = 0) -> aiohttp.ClientWebSocketResponse:
        # discord.py has one proxy setting, but NO_PROXY may cover only one of the two hosts.
        http = copy.copy(client.http)
        _set_proxy(http, yarl.URL(url))
        return await HTTPClient.ws_connect(http, url, compress=compress)

    client.http.ws_connect = connect  # type: ignore[method-assign]


def _set_proxy(http: HTTPClient, address: yarl.URL) -> None:
    proxy = proxy_for(address)
    # The password is kept out of the address, which aiohttp quotes in its errors.
    http.proxy = str(proxy.origin()) if proxy else None
    http.proxy_auth = aiohttp.BasicAuth.from_url(proxy, encoding="utf-8") if proxy else None
