"""The real bot in a simulated Discord, shown in the browser."""

import asyncio
import logging
import tempfile
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot import app, warming
from bot.chat.bot import Bot
from bot.chat.delivery.messenger import Messenger
from bot.chat.posts.guide import welcome
from bot.play import settings

_MEMBERS = ("Player One", "Player Two")
_TICK_SECONDS = 0.25
_LONGEST_ACTION_SECONDS = 9
"""The simulator waits out any shorter timer, so this stays below the bot's shortest."""


def run(port: int | None, *, open_browser: bool) -> None:
    app.start_logging(level=logging.WARNING)
    print("Preparing the computer players…", flush=True)
    warming.warm_up()
    with tempfile.TemporaryDirectory(prefix="ninefold-demo-") as folder:
        asyncio.run(_serve(Path(folder) / "demo.db", port, open_browser=open_browser))


async def _serve(database: Path, port: int | None, *, open_browser: bool) -> None:
    stop = app.stop_on_signals()
    async with (
        app.assemble(database, shard_count=1) as bot,
        simcord.run(bot, check_errors=False, settle_timeout=_LONGEST_ACTION_SECONDS) as env,
    ):
        _catch_up(env, bot)
        env.backend.bot_user.name = "Ninefold"
        server = env.create_guild("Ninefold demo")
        channel = server.create_text_channel(
            "games", topic="Type / to see the commands. Try /learn, /ultimate, /quantum or /daily."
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
        await settings.set_threads(bot.services, server.id, enabled=False)
        await Messenger(bot).send(channel.id, welcome())
        async with env.preview(channel, viewers=members, layout="channel", port=port) as preview:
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


def _catch_up(env: simcord.Env, bot: Bot) -> None:
    """The simulator's clock stands still unless it is moved."""
    env.backend.clock.advance(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
    bot.courier.check_clock()


async def _run_clock(env: simcord.Env, bot: Bot, preview: Preview) -> None:
    """Follow the real clock, and redraw the page when the bot acts unasked."""
    seen = len(env.http_requests)
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        _catch_up(env, bot)
        # An interaction redraws its own page, and a second redraw could swallow the next tap.
        if any(request.path.startswith("/channels") for request in env.http_requests[seen:]):
            try:
                await preview.refresh()
            except simcord.SetupError:
                continue  # A member is in the middle of something.
        seen = len(env.http_requests)
