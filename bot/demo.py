"""Runs the real bot in a simulated Discord, shown in the browser."""

import asyncio
import logging
import tempfile
import webbrowser
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal
from unittest.mock import patch

import discord
import simcord
from aiohttp import web
from simcord import interactions
from simcord.gateway import FakeWebSocket
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot import app
from bot.chat.bot import Bot
from bot.chat.delivery.messenger import Messenger
from bot.features.settings.posts import welcome
from bot.game import servers
from bot.language import ENGLISH, locale_of, speaking

_MEMBERS = ("Player One", "Player Two", "Player Three", "Player Four")
_ADDITIONS = {
    served: Path(__file__).with_name(ours).read_text(encoding="utf-8")
    for served, ours in (("/preview.css", "demo.css"), ("/commands.js", "demo.js"))
}
_TICK_SECONDS = 0.25
_LONGEST_ACTION_SECONDS = 9
"""The simulator waits out any shorter timer, so this stays below the bot's shortest."""


# The simulator's gateway has no heartbeat, and so is never silent.
FakeWebSocket._keep_alive = None  # type: ignore[attr-defined]


class ExternalEvent(asyncio.Event):
    """The simulator knows this event to be outside the bot.

    Any other wait would freeze its page.
    """

    def __init__(self, env: simcord.Env) -> None:
        super().__init__()
        self._env = env

    async def wait(self) -> Literal[True]:
        if not self.is_set():
            await self._env.external_wait(super().wait(), reason="the compiler")
        return True


class _AmendedServer(PreviewServer):
    """The simulator has no hook for its page, so this relies on its version being pinned."""

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text = f"{response.text}\n{addition}"
        return response


@contextmanager
def simulated_locales(
    of_member: Callable[[int], str], of_server: Callable[[int], str]
) -> Iterator[None]:
    """The simulator says en-US in every interaction, and has no setting for it."""
    original = interactions.base_payload

    def with_locales(*args: Any, **facts: Any) -> tuple[Any, dict[str, Any]]:
        record, payload = original(*args, **facts)
        payload["locale"] = of_member(facts["user_id"])
        if "guild_locale" in payload:
            payload["guild_locale"] = of_server(facts["guild_id"])
        return record, payload

    with patch.object(interactions, "base_payload", with_locales):
        yield


def run(port: int | None, *, open_browser: bool, language: str = ENGLISH) -> None:
    app.start_logging(level=logging.WARNING)
    locale = locale_of(language)
    with (
        tempfile.TemporaryDirectory(prefix="ninefold-demo-") as folder,
        simulated_locales(lambda _: locale, lambda _: locale),
    ):
        asyncio.run(_serve(Path(folder) / "demo.db", port, language, open_browser=open_browser))


async def _serve(database: Path, port: int | None, language: str, *, open_browser: bool) -> None:
    stop = app.stop_on_signals()
    async with _simulated_bot(database) as (env, bot):
        _catch_up(env, bot)
        env.backend.bot_user.name = "Ninefold"
        server = env.create_guild("Ninefold demo")
        channel = server.create_text_channel(
            "games", topic="Start with /play, or type / to see every command."
        )
        managers = server.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )
        members = [
            server.add_member(
                env.create_user(name.lower().replace(" ", ""), global_name=name), roles=[managers]
            )
            for name in _MEMBERS
        ]
        # The page shows one channel, so games are played in place.
        await servers.change(bot.services, server.id, threads=False)
        with speaking(language):
            await Messenger(bot).send(channel.id, welcome())
        _show_commands_in(env, locale_of(language))
        preview = env.preview(
            channel, viewers=members, layout="channel", locale=locale_of(language)
        )
        preview._server = _AmendedServer(preview, port or 0)
        async with preview:
            print(f"Ninefold is running against a simulated Discord at {preview.url}")
            print("Switch members with “Viewing as”. Ctrl+C stops it.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            endings = [asyncio.create_task(end) for end in (stop.wait(), preview.wait_closed())]
            clock = asyncio.create_task(_run_clock(env, bot, preview))
            await asyncio.wait([*endings, clock], return_when=asyncio.FIRST_COMPLETED)
            clock.cancel()
            with suppress(asyncio.CancelledError):
                await clock


@asynccontextmanager
async def _simulated_bot(database: Path) -> AsyncIterator[tuple[simcord.Env, Bot]]:
    async with (
        app.assemble(database, shard_count=1) as bot,
        simcord.run(bot, check_errors=False, settle_timeout=_LONGEST_ACTION_SECONDS) as env,
    ):
        bot.services.workers.searches_ready = ExternalEvent(env)
        async with bot.services.workers.starting():
            yield env, bot


def _show_commands_in(env: simcord.Env, locale: str) -> None:
    """The page shows only the default descriptions and choices, so those are replaced."""
    waiting = [command for scope in env.backend.commands.values() for command in scope.values()]
    while waiting:
        part = waiting.pop()
        waiting += [*part.get("options", ()), *part.get("choices", ())]
        for field in ("name", "description"):
            if translation := (part.get(f"{field}_localizations") or {}).get(locale):
                part[field] = translation


def _catch_up(env: simcord.Env, bot: Bot) -> None:
    """The simulator's clock stands still unless it is moved."""
    env.backend.clock.advance(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
    bot.courier.check_clock()


async def _run_clock(env: simcord.Env, bot: Bot, preview: Preview) -> None:
    """Follow the real clock, and redraw the page when the bot acts unasked."""
    seen, was_ready = len(env.http_requests), False
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        _catch_up(env, bot)
        preview.capture_time = env.now()  # What the page's countdowns start from.
        # An interaction redraws its own page, and a second redraw could swallow the next tap.
        posted = any(request.path.startswith("/channels") for request in env.http_requests[seen:])
        is_ready = bot.services.workers.is_ready
        # Replies that waited for the compiler come after their interaction has drawn its page.
        if posted or (is_ready and not was_ready):
            try:
                await preview.refresh()
            except (simcord.SetupError, TimeoutError):
                continue  # A member or the bot is in the middle of something.
        seen, was_ready = len(env.http_requests), is_ready
