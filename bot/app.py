"""Wires the parts together, and runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import re
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from http import HTTPStatus
from pathlib import Path

import aiohttp
import discord

from bot import features
from bot.chat.bot import Bot
from bot.chat.delivery import internals
from bot.chat.delivery.client import Policies
from bot.chat.delivery.requests import Code
from bot.config import Config, ConfigError, strays
from bot.config.proxy import proxy_for
from bot.game.services import Services
from bot.hosting.caretaker import Caretaker
from bot.storage.database import Database

log = logging.getLogger(__name__)

_LOGIN_SECONDS = 60
_SECONDS_TO_DISCONNECT = 2
_AUTHENTICATION_FAILED = 4004


class UnreachableError(Exception):
    """Discord could not be reached. Trying again later may work."""


@asynccontextmanager
async def assemble(
    database: Path, shard_count: int | None = None, workers: int | None = None
) -> AsyncIterator[Bot]:
    """Return a bot on an open database, not yet logged in."""
    # Looked up at each call, because a simulated Discord replaces it.
    services = Services(Database(database), lambda: discord.utils.utcnow(), workers)
    try:
        await services.open()
        yield Bot(services, features.load(), shard_count)
    finally:
        await services.close()


def run(config: Config) -> None:
    token = config.require_token()
    start_logging(secret=token)
    internals.point_at_proxies(config)
    if config.file:
        log.info("Read the configuration from %s", config.file.resolve())
    else:
        for sentence in strays.misnamed_files():
            log.warning("%s", sentence)
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_serve(config, token))


def start_logging(secret: str | None = None, level: int = logging.INFO) -> None:
    class Redacting(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            line = _without_url_secrets(super().format(record))
            return line.replace(secret, "[token]") if secret else line

    handler = logging.StreamHandler()
    handler.setFormatter(Redacting("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    # The bot has no voice features, so their missing libraries are not worth a warning.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def stop_on_signals() -> asyncio.Event:
    """Return an event that Ctrl+C or SIGTERM sets."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


@contextmanager
def connection_advice(config: Config) -> Iterator[None]:
    """Turns a failure to log in or connect into a sentence for the operator."""
    try:
        yield
    except discord.LoginFailure:
        raise _rejected(config) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise _rejected(config) from None
        raise UnreachableError(f"Discord closed the connection with code {error.code}.") from None
    except discord.RateLimited as error:
        raise UnreachableError(
            f"Discord is limiting this bot's requests. Try again in {error.retry_after:.0f} s."
        ) from None
    except TimeoutError:
        raise _unreachable("no answer in time") from None
    except (discord.HTTPException, aiohttp.ClientResponseError) as error:
        if isinstance(error, discord.HTTPException) and error.code == Code.BLOCKED_BY_CLOUDFLARE:
            raise UnreachableError(
                "Cloudflare, in front of Discord, is blocking this address (code 40333). "
                "Try again later, or from another address."
            ) from None
        raise _refused(error.status) from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound) as error:
        raise _unreachable(type(error).__name__) from None


def _rejected(config: Config) -> ConfigError:
    return ConfigError(
        f"Discord rejected the token in {config.token_source}. Make a new one at "
        "https://discord.com/developers/applications (your application, Bot, Reset Token), and "
        "put it there. It is not the application ID, the public key or the client secret."
    )


def _refused(status: int) -> Exception:
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return ConfigError(
            "The proxy wants a name and password that it knows (HTTP 407). "
            "Set HTTPS_PROXY to an address like http://name:password@proxy.example:3128."
        )
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return UnreachableError(
            "Discord is limiting requests from this address (HTTP 429). Try again later."
        )
    return _unreachable(f"HTTP {status}")


def _unreachable(cause: str) -> UnreachableError:
    api = internals.api_url()
    if proxy := proxy_for(api):
        return UnreachableError(
            f"Could not reach Discord at {api.origin()} through the proxy at {proxy.origin()} "
            f"({cause}). Check HTTPS_PROXY, the network and `api_url`, then try again."
        )
    return UnreachableError(
        f"Could not reach Discord at {api.origin()} ({cause}). "
        "Check the network and `api_url`, then try again."
    )


def _without_url_secrets(line: str) -> str:
    """Errors quote URLs, and a proxy's may have a key in its credentials or its path."""
    for url in (internals.api_url(), internals.gateway_url()):
        if path := url.raw_path.rstrip("/"):
            host = re.escape(url.raw_host or "")
            line = re.sub(rf"({host}\]?(:\d+)?){re.escape(path)}", r"\1/[path]", line)
    return re.sub(r"://[^/\s]+@", "://[credentials]@", line)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(config: Config, token: str) -> None:
    stop = stop_on_signals()
    async with (
        assemble(config.database, workers=config.workers) as bot,
        bot.services.workers.starting(),
        Caretaker(bot).at_work(),
    ):
        links = (config.privacy_url, config.terms_url)
        bot.configured_policies = Policies(*(str(url) if url else None for url in links))
        gc.freeze()  # Or each full collection would stall the bot, looking through its own code.
        internals.use_forward_proxy(bot)
        log.info("Using the database %s", config.database.resolve())
        serving = asyncio.create_task(_connect(bot, config, token))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        serving.cancel()
        await bot.wind_down()
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.close(), _SECONDS_TO_DISCONNECT)
    with suppress(asyncio.CancelledError):
        await serving
    log.info("Stopped")


async def _connect(bot: Bot, config: Config, token: str) -> None:
    with connection_advice(config):
        await asyncio.wait_for(bot.login(token), _LOGIN_SECONDS)
        if config.gateway_url:
            # Given a shard count, discord.py uses our gateway and not the one that Discord names.
            bot.shard_count, _, _ = await bot.http.get_bot_gateway()
        await bot.connect()
