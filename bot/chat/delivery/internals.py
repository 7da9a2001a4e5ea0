"""Everything that reaches into discord.py. Check this file when upgrading it."""

import asyncio
import copy
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import HTTPClient, Route, json_or_text
from discord.state import AutoShardedConnectionState
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.chat.delivery.pacing import Endpoint
from bot.chat.delivery.transport import Transport
from bot.config import Config
from bot.config.proxy import proxy_for

_UNREAD_EVENTS = ("CHANNEL_", "THREAD_", "GUILD_ROLE_", "GUILD_UPDATE", "STAGE_INSTANCE_")
_ACCOUNT_INSTALL = 1
_NEWEST_MESSAGE = "newest_message_id"
_RECENT_SECONDS = 1
_POLL_SECONDS, _POLLS = 0.05, 40


def api_url() -> yarl.URL:
    return yarl.URL(Route.BASE)


def gateway_url() -> yarl.URL:
    return DiscordWebSocket.DEFAULT_GATEWAY


def newest_message_id(interaction: discord.Interaction[Any]) -> int:
    """In the interaction's channel. 0 if Discord did not say."""
    data: Any = interaction.data
    return int(data.get(_NEWEST_MESSAGE) or 0)


def is_only_on_an_account(interaction: discord.Interaction[Any]) -> bool:
    """discord.py's `is_user_integration` is false for a tap by anyone but the account's owner."""
    return interaction._integration_owners.keys() == {_ACCOUNT_INSTALL}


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


class LeanClient(discord.AutoShardedClient):
    """Calls through our transport, and keeps nothing of a server but whether it is available."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._transport = Transport()
        self.http.request = self._request  # type: ignore[method-assign]

    async def connect(self, *, reconnect: bool = True) -> None:
        async_context.set(_Webhooks(self))  # The shards' tasks, and so every handler, inherit it.
        await super().connect(reconnect=reconnect)

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        await super().launch_shard(gateway, shard_id, initial=initial)
        _fail_alone(self.shards[shard_id]._parent)

    async def fetch_own_user(self) -> object:
        """The cheapest call that needs the token."""
        return await self.http.request(Route("GET", "/users/@me"))

    def _get_state(self, **options: Any) -> AutoShardedConnectionState[Any]:
        return _LeanState(
            dispatch=self.dispatch,
            handlers=self._handlers,
            hooks=self._hooks,
            http=self.http,
            **options,
        )

    async def _request(
        self,
        route: Route,
        *,
        files: Sequence[discord.File] | None = None,
        form: Iterable[dict[str, Any]] | None = None,
        json: object = None,
        params: dict[str, Any] | None = None,
        **_audit_log_reason: Any,
    ) -> Any:
        http: Any = self.http
        is_interaction = route.webhook_token is not None
        headers = {"User-Agent": http.user_agent}
        if not is_interaction:
            headers["Authorization"] = f"Bot {http.token}"
        if json is not None:
            headers["Content-Type"] = "application/json"

        async def attempt() -> tuple[aiohttp.ClientResponse, Any]:
            data: Any = None if json is None else discord.utils._to_json(json)
            for file in files or ():
                file.reset()
            if form:
                data = aiohttp.FormData(quote_fields=False)
                for field in form:
                    data.add_field(**field)
            async with http._HTTPClient__session.request(
                route.method,
                route.url,
                data=data,
                headers=headers,
                params=params,
                proxy=http.proxy,
                proxy_auth=http.proxy_auth,
            ) as response:
                return response, await json_or_text(response)

        # Discord takes a callback once, and a channel's message once for each nonce.
        is_follow_up = route.method == "POST" and route.path.startswith("/webhooks/")
        endpoint = Endpoint(route.key, route.major_parameters, is_interaction)
        return await self._transport.request(endpoint, attempt, repeatable=not is_follow_up)


def _fail_alone(shard: Any) -> None:
    """Keep one shard's trouble from the others, and from the process."""
    back_off = shard._handle_disconnect

    async def back_off_apart(error: Exception) -> None:
        # discord.py waits for up to 17 minutes, in the one loop that reconnects every shard.
        shard._task = asyncio.create_task(back_off(error))

    shard._handle_disconnect = back_off_apart
    # It takes a gateway that hangs up before saying hello for a fatal error.
    shard._handled_exceptions += (ReconnectWebSocket,)


class _Webhooks(AsyncWebhookAdapter):
    def __init__(self, client: LeanClient) -> None:
        self._client = client

    async def request(self, route: Route, session: object, **parts: Any) -> Any:
        return await self._client._request(
            route,
            files=parts.get("files"),
            form=parts.get("multipart"),
            json=parts.get("payload"),
            params=parts.get("params"),
        )


class _LeanState(AutoShardedConnectionState[Any]):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for event in [event for event in self.parsers if event.startswith(_UNREAD_EVENTS)]:
            del self.parsers[event]

    def parse_ready(self, data: Any) -> None:
        # discord.py would keep servers that removed the bot while this shard was away.
        for guild in [g for g in self._guilds.values() if g.shard_id == data["shard"][0]]:
            del self._guilds[guild.id]
        super().parse_ready(data)

    def parse_interaction_create(self, data: Any) -> None:
        # discord.py drops this for DMs and groups.
        data.get("data", {})[_NEWEST_MESSAGE] = data.get("channel", {}).get("last_message_id")
        super().parse_interaction_create(data)

    def _get_create_guild(self, data: Any) -> discord.Guild:
        bare: Any = {"id": data["id"], "unavailable": False}
        kept = self._add_guild_from_data(bare)
        if data.get("unavailable") is False:
            return kept
        joined = discord.Guild(data=data, state=self)  # Whole, for as long as its welcome takes.
        joined.unavailable = None  # type: ignore[assignment]
        return joined


class Pulse:
    """One connection to the gateway. discord.py takes up to 100 s to notice that one is silent."""

    def __init__(self, client: discord.AutoShardedClient, shard_id: int) -> None:
        self._socket = client._get_websocket(shard_id=shard_id)
        # Kept, because the socket drops it on closing. A simulated gateway has none.
        self._heart = getattr(self._socket, "_keep_alive", None)

    @property
    def silent_seconds(self) -> float:
        return time.perf_counter() - self._heart._last_recv if self._heart else 0

    async def is_alive(self) -> bool:
        """Events come in order, so once this is true every earlier tap has arrived."""
        if self._heart is None or self.silent_seconds < _RECENT_SECONDS:
            return True
        asked_at = time.perf_counter()
        if asked_at - self._heart._last_send > _RECENT_SECONDS:
            with suppress(discord.ConnectionClosed, OSError, RuntimeError):
                await self._socket.send_heartbeat(self._heart.beat())
        for _ in range(_POLLS):
            await asyncio.sleep(_POLL_SECONDS)
            if self._heart._last_recv > asked_at:
                return True
        return False
