"""A discord.py client whose requests, events and shards go through our own code."""

from collections.abc import Iterable, Sequence
from typing import Any

import aiohttp
import discord
import yarl
from discord.http import Route, json_or_text
from discord.state import AutoShardedConnectionState
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.chat.delivery.internals.events import LeanState
from bot.chat.delivery.internals.shards import fail_alone
from bot.chat.delivery.pacing import Endpoint
from bot.chat.delivery.transport import Transport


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
        fail_alone(self.shards[shard_id]._parent)

    async def fetch_own_user(self) -> object:
        """The cheapest call that needs the token."""
        return await self.http.request(Route("GET", "/users/@me"))

    def _get_state(self, **options: Any) -> AutoShardedConnectionState[Any]:
        return LeanState(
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
