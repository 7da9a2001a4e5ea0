"""Takes each interaction to its handler, and turns whatever goes wrong into an answer."""

import asyncio
import functools
import inspect
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

from discord import app_commands

from bot.chat import permissions
from bot.chat.delivery import access
from bot.chat.delivery.calls import Undelivered
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.post import TAP_FORMAT
from bot.model.errors import StorageError, UnreadableGameError
from bot.play import names
from bot.play.refusals import Refusal
from bot.rules import MoveError
from bot.text import moves

P = ParamSpec("P")
Command = app_commands.Command[Any, ..., None]
TapHandler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=TapHandler)

log = logging.getLogger(__name__)

_ACKNOWLEDGE_BY_SECONDS = 1.5
"""Discord allows three, and the call itself takes time."""
UNKNOWN_TAP = "I don't recognise that button. `/games` and `/help` will give you fresh ones."


class Routes:
    """The commands and taps of one feature."""

    def __init__(self) -> None:
        self.commands: list[Command | app_commands.Group] = []
        self.taps: dict[str, TapHandler] = {}

    def command(
        self, name: str, description: str
    ) -> Callable[[Callable[..., Coroutine[Any, Any, None]]], Command]:
        def register(
            callback: Callable[..., Coroutine[Any, Any, None]],
        ) -> Command:
            command: Command = app_commands.command(name=name, description=description)(
                answering(callback)
            )
            self.commands.append(command)
            return command

        return register

    def tap(self, action: str) -> Callable[[H], H]:
        """The handler takes the reply and the id's arguments, each made by its annotated type."""

        def register(handler: H) -> H:
            self.taps[action] = handler
            return handler

        return register


def answering(
    handler: Callable[Concatenate[Reply, P], Awaitable[None]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Give a handler a Reply in place of its interaction, and see that the caller is answered."""

    @functools.wraps(handler)
    async def answer(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        reply, client = Reply(interaction), interaction.client
        if task := asyncio.current_task():
            client.track(task)
        watchdog = asyncio.get_running_loop().call_later(
            _ACKNOWLEDGE_BY_SECONDS, lambda: client.spawn(reply.acknowledge())
        )
        try:
            if client.is_stopping:
                raise Refusal("I'm restarting. Nothing has changed, so try again in a moment.")
            await names.keep_current(reply.services, reply.server_id, reply.player)
            await handler(reply, *args, **kwargs)
            await reply.acknowledge()
        except Exception as error:
            with suppress(Undelivered):
                await reply.private(_explain(reply, error))
        finally:
            watchdog.cancel()

    return answer


@answering
async def route_tap(reply: Reply, taps: dict[str, TapHandler]) -> None:
    data: Any = reply.interaction.data
    handler, arguments = read_tap((data.get("values") or [data["custom_id"]])[0], taps)
    await handler(reply, *arguments)


def read_tap(custom_id: str, taps: dict[str, TapHandler]) -> tuple[TapHandler, list[object]]:
    version, _, rest = custom_id.partition(":")
    action, *words = rest.split(":")
    if version != TAP_FORMAT or action not in taps:
        raise Refusal(UNKNOWN_TAP)
    try:
        arguments = [make(word) for make, word in zip(_types(taps[action]), words, strict=True)]
    except ValueError:
        raise Refusal(UNKNOWN_TAP) from None
    return taps[action], arguments


@functools.cache
def _types(handler: TapHandler) -> list[Callable[[str], object]]:
    _reply, *parameters = inspect.signature(handler).parameters.values()
    return [parameter.annotation for parameter in parameters]


def _explain(reply: Reply, error: Exception) -> str:
    """From the most expected to the least: the caller's fault, the disk's, Discord's, ours."""
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, MoveError):
        return moves.explain(error)
    if isinstance(error, StorageError):
        log.error("The database failed: %s", error)
        return "That was not saved: my storage is full or busy. Please try again in a moment."
    if isinstance(error, Undelivered):
        log.warning("Discord did not take a message in channel %d: %s", reply.channel_id, error)
        cause = "Discord didn't take my message"
        if error.lacks_permission and (
            lacking := access.missing_here(reply, permissions.EVERYTHING)
        ):
            cause = f"I need {permissions.named(lacking)} here"
        return f"{cause}. Your games are safe: `/board` or `/games` brings them back."
    if isinstance(error, UnreadableGameError):
        log.error("Unreadable %s", error)
        return "That game's record is damaged, so I can't show it. Your other games are safe."
    log.error("An interaction in channel %d failed", reply.channel_id, exc_info=error)
    return "Something went wrong on my side. Your games are safe: `/board` shows where you are."
