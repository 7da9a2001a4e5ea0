"""Wires the parts together, and runs the bot until it is told to stop."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat.bot import Bot
from bot.config import Config, ConfigError
from bot.play.club import Club
from bot.store.database import Database
from bot.warming import warm_up

log = logging.getLogger(__name__)

_LOGIN_SECONDS = 60
_SECONDS_TO_DISCONNECT = 2
_AUTHENTICATION_FAILED = 4004
_REJECTED = (
    "Discord rejected the token. Make a new one at https://discord.com/developers/applications "
    "(your application, Bot, Reset Token), and set DISCORD_TOKEN to it. "
    "It is not the application ID, the public key or the client secret."
)


class UnreachableError(Exception):
    """Discord could not be reached. Trying again later may work."""


@asynccontextmanager
async def assemble(database: Path, shard_count: int | None = None) -> AsyncIterator[Bot]:
    """A bot on an open database, not yet logged in."""
    # Looked up at each call, because a simulated Discord replaces it.
    club = Club(Database(database), now=lambda: discord.utils.utcnow())
    try:
        await club.open()
        yield Bot(club, shard_count)
    finally:
        await club.close()


def run(config: Config) -> None:
    token = config.require_token()
    start_logging(secret=token)
    point_at_proxies(config)
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_serve(config, token))


def start_logging(secret: str | None = None, level: int = logging.INFO) -> None:
    class Redacting(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            line = super().format(record)
            return line.replace(secret, "[token]") if secret else line

    handler = logging.StreamHandler()
    handler.setFormatter(Redacting("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    # The bot has no voice features, so their missing libraries are not worth a warning.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def stop_on_signals() -> asyncio.Event:
    """An event that Ctrl+C or SIGTERM sets."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def point_at_proxies(config: Config) -> None:
    if config.api_url:
        Route.BASE = str(config.api_url).rstrip("/")
    if config.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(config.gateway_url))


@contextmanager
def connection_advice() -> Iterator[None]:
    """Turns a failure to log in or connect into a sentence for the operator."""
    try:
        yield
    except discord.LoginFailure:
        raise ConfigError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise ConfigError(_REJECTED) from None
        raise UnreachableError(f"Discord closed the connection with code {error.code}.") from None
    except (OSError, aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound) as error:
        cause = (
            f"HTTP {error.status}"
            if isinstance(error, discord.HTTPException)
            else type(error).__name__
        )
        raise UnreachableError(
            f"Could not reach Discord at {yarl.URL(Route.BASE).origin()} ({cause}). "
            "Check the network and `api_url`, then try again."
        ) from None


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(config: Config, token: str) -> None:
    stop = stop_on_signals()
    compiling = asyncio.Event()
    async with assemble(config.database) as bot:
        log.info("Using the database %s", config.database.resolve())
        serving = asyncio.create_task(_connect(bot, config, token, compiling))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        serving.cancel()
        await bot.wind_down()
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.close(), _SECONDS_TO_DISCONNECT)
    with suppress(asyncio.CancelledError):
        await serving
    log.info("Stopped")
    if compiling.is_set():
        # The compiler's thread cannot be interrupted, and a normal exit would wait for it.
        sys.stderr.flush()
        os._exit(0)


async def _connect(bot: Bot, config: Config, token: str, compiling: asyncio.Event) -> None:
    with connection_advice():
        await asyncio.wait_for(bot.login(token), _LOGIN_SECONDS)
    log.info("Preparing the computer players. The first start takes longest")
    compiling.set()
    await asyncio.to_thread(warm_up)
    compiling.clear()
    with connection_advice():
        if config.gateway_url:
            # Given a shard count, discord.py uses our gateway and not the one that Discord names.
            bot.shard_count, _, _ = await bot.http.get_bot_gateway()
        await bot.connect()
