"""Makes discord.py's requests, events and shards go through our own code."""

import time
from collections.abc import Iterable, Sequence
from typing import Any

import aiohttp
import discord
import yarl
from discord.http import Route, json_or_text
from discord.state import AutoShardedConnectionState
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.chat.delivery.endpoint import Endpoint
from bot.chat.delivery.internals.channels import completed
from bot.chat.delivery.internals.events import SESSION_BEGAN, LeanState
from bot.chat.delivery.internals.shards import PatientShard, first_socket
from bot.chat.delivery.reconnecting import Reconnections
from bot.chat.delivery.timing import Timing
from bot.chat.delivery.transport import Transport


class LeanClient(discord.AutoShardedClient):
    """Sends through our transport, and keeps nothing of a server but whether it is available."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.transport, self.timing = Transport(), Timing()
        self._reconnections = Reconnections(lambda: self.http.request(Route("GET", "/gateway/bot")))
        self._handlers[SESSION_BEGAN] = self._reconnections.connected
        self.http.request = self._request  # type: ignore[method-assign]

    async def connect(self, *, reconnect: bool = True) -> None:
        async_context.set(_Webhooks(self))  # The shards' tasks, and so every handler, inherit it.
        await super().connect(reconnect=reconnect)

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        socket = await first_socket(self, self._reconnections, gateway, shard_id, initial=initial)
        private: Any = self
        enqueue = private._AutoShardedClient__queue.put_nowait
        shard = PatientShard(socket, self, self._reconnections, enqueue)
        private._AutoShardedClient__shards[shard_id] = shard
        shard.launch()

    async def log_in_for_requests_alone(self, token: str) -> None:
        """A full login runs `setup_hook`, which registers commands and starts background work."""
        user = await self.http.static_login(token)
        self._connection.user = discord.ClientUser(state=self._connection, data=user)

    async def fetch_own_user(self) -> object:
        """Make the cheapest request that needs the bot token."""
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
                data, headers["Content-Type"] = await _in_one_piece(form)
            sent_at, began = discord.utils.utcnow(), time.monotonic()
            async with http._HTTPClient__session.request(
                route.method,
                route.url,
                data=data,
                headers=headers,
                params=params,
                proxy=http.proxy,
                proxy_auth=http.proxy_auth,
            ) as response:
                body = await json_or_text(response)
            self.timing.note_date(response.headers.get("Date", ""), sent_at, discord.utils.utcnow())
            if files:
                self.timing.note_upload(time.monotonic() - began)
            return response, body

        # Discord takes a callback once, and a channel's message once for each nonce.
        is_follow_up = route.method == "POST" and route.path.startswith("/webhooks/")
        endpoint = Endpoint(route.key, route.major_parameters, is_interaction, bool(files))
        answer = await self.transport.request(endpoint, attempt, repeatable=not is_follow_up)
        if endpoint.fetches_a_channel:
            return completed(answer, is_in_server="guild_id" in answer)
        if endpoint.route == "GET /guilds/{guild_id}/channels":
            return [completed(channel, is_in_server=True) for channel in answer]
        return answer


async def _in_one_piece(form: Iterable[dict[str, Any]]) -> tuple[bytes, str]:
    """Return a form's body and its type. Streamed, it would cost a system call for each part."""
    data = aiohttp.FormData(quote_fields=False)
    for field in form:
        value = field["value"]
        data.add_field(**field | {"value": value if isinstance(value, str) else value.read()})
    body = data()
    return await body.as_bytes(), body.content_type


class _Webhooks(AsyncWebhookAdapter):
    def __init__(self, client: LeanClient) -> None:
        self._client = client

    async def request(self, route: Route, session: object, **parts: Any) -> Any:
        answer = await self._client._request(
            route,
            files=parts.get("files"),
            form=parts.get("multipart"),
            json=parts.get("payload"),
            params=parts.get("params"),
        )
        if isinstance(answer, dict):
            answer.pop("resource", None)  # It is the message just sent, which is slow to parse.
        return answer
