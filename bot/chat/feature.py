"""A feature says here what it adds to the bot."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

from bot.chat.board.presenter import PRESENTERS, Presenter
from bot.chat.delivery import threads
from bot.chat.delivery.client import Client
from bot.chat.delivery.deliveries import DELIVERIES, Delivery
from bot.chat.routing import Routes
from bot.game.events import Listening
from bot.game.model.game import Game
from bot.game.modes import PLAYS, ModePlay
from bot.storage.jobs import JobKind


class Mode(NamedTuple):
    """A mode is a way to play. These give its rules, what it does in play, and how it looks."""

    game: type[Game]
    play: type[ModePlay[Any]]
    presenter: type[Presenter[Any]]
    open_thread: threads.Opener = threads.open_from_summary


@dataclass(frozen=True)
class Feature:
    routes: Sequence[Routes]
    """These hold its commands and its buttons."""
    modes: Sequence[Mode] = ()
    jobs: Mapping[JobKind, Delivery] = field(default_factory=dict)
    hears: Sequence[Listening] = ()
    greet: Callable[[Client, discord.Guild], Awaitable[None]] | None = None
    """This is run when the bot joins a server."""

    def install(self) -> None:
        """Put its modes, jobs and listeners where the rest of the bot looks for them."""
        for game, play, presenter, open_thread in self.modes:
            PLAYS[game], PRESENTERS[game], threads.OPENERS[game] = play, presenter, open_thread
        DELIVERIES.update(self.jobs.items())
        for event, listener in self.hears:
            event.listeners.append(listener)
