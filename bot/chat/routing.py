"""Takes each interaction to its handler, and turns whatever goes wrong into an answer."""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands

from bot.chat import permissions, taps
from bot.chat.delivery import access, languages
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.delivery.requests import Undelivered
from bot.chat.taps import Tap
from bot.chat.translator import translatable
from bot.chat.words import explain, failures
from bot.chat.words.permissions import needed_here
from bot.game import bans, members
from bot.game.model import refusals
from bot.game.model.game import UnreadableGameError
from bot.game.model.refusals import Overloaded, Refusal
from bot.game.model.settings import Speaker
from bot.game.model.urgency import Urgency
from bot.language import Phrase, speaking
from bot.language.markup import sentences
from bot.rules import MoveError
from bot.storage.writer import StorageError

P = ParamSpec("P")
T = TypeVar("T", bound=Tap)
Command = app_commands.Command[Any, ..., None]
MemberHandler = Callable[[Reply, discord.User | discord.Member], Awaitable[None]]
TapHandler = Callable[[Reply, T], Awaitable[None]]
TapHandlers = dict[type[Tap], Callable[[Interaction, Any], Awaitable[None]]]

log = logging.getLogger(__name__)

_LEAST_SECONDS_TO_ANSWER = 0.1
"""Even an old interaction gets this long, because a form cannot follow an acknowledgement."""


class Routes:
    """Collects the commands and taps of one feature."""

    def __init__(
        self, urgency: Urgency = Urgency.OTHER, *, serves_the_banned: bool = False
    ) -> None:
        """A busy bot refuses them by their `urgency`, which a handler may lower for its game."""
        self.urgency, self.serves_the_banned = urgency, serves_the_banned
        self.commands: list[Command | app_commands.Group | app_commands.ContextMenu] = []
        self.taps: TapHandlers = {}

    def command(
        self,
        name: str,
        description: Phrase,
        group: app_commands.Group | None = None,
        /,
        **options: Phrase,
    ) -> Callable[[Callable[..., Awaitable[None]]], Command]:
        """`options` has the description of each."""

        def register(handler: Callable[..., Awaitable[None]]) -> Command:
            command: Command = app_commands.Command(
                name=name,
                description=translatable(description),
                callback=_answering(handler, self),
            )
            app_commands.describe(**{key: translatable(each) for key, each in options.items()})(
                command
            )
            (group.add_command if group else self.commands.append)(command)
            return command

        return register

    def server_group(
        self, name: str, description: Phrase, needs: discord.Permissions | None = None
    ) -> app_commands.Group:
        """Make a group of commands that belong to a server."""
        group = app_commands.Group(
            name=name,
            description=translatable(description),
            guild_only=True,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            default_permissions=needs,
        )
        self.commands.append(group)
        return group

    def member_menu(self, name: str) -> Callable[[MemberHandler], MemberHandler]:
        """Add a command that is offered on right-clicking a member."""

        def register(handler: MemberHandler) -> MemberHandler:
            menu = app_commands.ContextMenu(name=name, callback=_answering(handler, self))
            self.commands.append(menu)
            return handler

        return register

    def tap(self, *kinds: type[T]) -> Callable[[TapHandler[T]], TapHandler[T]]:
        def register(handler: TapHandler[T]) -> TapHandler[T]:
            self.taps |= dict.fromkeys(kinds, _answering(handler, self))
            return handler

        return register


def _answering(
    handler: Callable[Concatenate[Reply, P], Awaitable[None]], routes: Routes
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Give a handler a Reply in place of its interaction, and see that the caller is answered."""

    @functools.wraps(handler)
    async def answer(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        reply, client = Reply(interaction), interaction.client
        if client.has_stopped:
            return  # The connection and the database are closing.
        access.note_permissions(reply)
        if task := asyncio.current_task():
            client.track(task)
        watchdog = asyncio.get_running_loop().call_later(
            max(reply.token.seconds_to_acknowledge, _LEAST_SECONDS_TO_ANSWER),
            lambda: client.spawn(reply.acknowledge()),
        )
        try:
            with speaking(await languages.of_asker(interaction)):
                await _handle(reply, routes, lambda: handler(reply, *args, **kwargs))
        finally:
            watchdog.cancel()

    return answer


async def _handle(reply: Reply, routes: Routes, handler: Callable[[], Awaitable[None]]) -> None:
    services, interaction = reply.services, reply.interaction
    asked_at = services.now()
    try:
        if reply.client.is_stopping:
            raise Refusal(failures.RESTARTING)
        ban = bans.reason_against(services, reply.player.id, reply.here.host_id)
        if ban and not routes.serves_the_banned:
            raise Refusal(ban)
        services.admit(routes.urgency)
        await members.keep_name(services, reply.server_id, reply.player)
        if reply.is_in_server:
            server = Speaker(reply.server_id, is_server=True)
            await members.keep_language(services, server, languages.servers_locale(interaction))
        await handler()
        await reply.acknowledge()
    except Exception as error:
        if isinstance(error, StorageError):
            reply.client.watch.storage_refused(asked_at)
        if isinstance(error, Overloaded) and error.urgency is Urgency.CLOCK:
            reply.client.watch.too_busy_for_clocks()
        with suppress(Undelivered):
            await reply.private(_explain(reply, error))
        if isinstance(error, Overloaded):
            return
    # Last, because this may be the interaction that makes them known.
    member = Speaker(reply.player.id)
    await members.keep_language(services, member, interaction.locale.value)


async def route_tap(interaction: Interaction, handlers: TapHandlers) -> None:
    data: Any = interaction.data
    is_menu = data.get("component_type") == discord.ComponentType.string_select.value
    tap, *others = map(taps.read, (is_menu and data.get("values")) or [data["custom_id"]])
    if tap and others:
        tap = tap.joined(others[0])
    if tap is None or type(tap) not in handlers:
        await _answering(_refuse_unknown_tap, Routes())(interaction)
    else:
        await handlers[type(tap)](interaction, tap)


async def _refuse_unknown_tap(reply: Reply) -> None:
    raise Refusal(refusals.UNKNOWN_TAP)


def _explain(reply: Reply, error: Exception) -> str:
    """Word an error, whether it is the caller's fault, the disk's, Discord's or ours."""
    match error:
        case Refusal() | MoveError():
            return explain(error)
        case StorageError():
            log.error("The database failed: %s", error)
            return failures.NOT_SAVED()
        case Undelivered():
            log.warning("Discord did not take a message in channel %d: %s", reply.channel_id, error)
            lacking = error.lacks_permission and access.missing_here(reply, permissions.EVERYTHING)
            cause = needed_here(lacking) if lacking else failures.UNDELIVERED()
            return sentences(cause, failures.GAMES_ARE_SAFE())
        case UnreadableGameError():
            log.error("Unreadable %s", error)
            return failures.DAMAGED_GAME()
    log.error("An interaction in channel %d failed", reply.channel_id, exc_info=error)
    return failures.BUG()
