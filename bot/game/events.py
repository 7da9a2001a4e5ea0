"""Lists what the features can hear of, so that nothing here need know who they are."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from bot.game.model.game import Game
from bot.game.model.location import Location
from bot.game.model.settings import Server
from bot.game.services import Services
from bot.storage.database import Reader, Transaction

P = ParamSpec("P")
R = TypeVar("R")


class Event(Generic[P, R]):
    def __init__(self) -> None:
        self.listeners: list[Callable[P, Awaitable[R]]] = []

    def heard_by(self, listener: Callable[P, Awaitable[R]]) -> "Listening":
        """Return an entry for a feature's `hears`."""
        return Listening(self, listener)

    async def tell(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        """Run each listener in turn, in the order of the features, and return their answers."""
        return [await listener(*args, **kwargs) for listener in self.listeners]


class Listening(NamedTuple):
    event: Event[..., Any]
    listener: Callable[..., Awaitable[Any]]


game_ended = Event[[Services, Transaction, Game], None]()
"""A game has ended, in this transaction."""
member_leaving = Event[[Services, Transaction, int, int | None], None]()
"""The member with the first id is being banned or forgotten, and must be drawn into no new game.
With a second id, that is so in that server alone."""
member_forgotten = Event[[Services, Transaction, int], None]()
"""That member is being erased. Each row that still has their `player_id` is deleted next."""
settings_changed = Event[[Transaction, Server, Server, datetime], None]()
"""A server's settings are given as they were, and as they are from this time."""
server_left = Event[[Services, int], object]()
"""The server with this id has removed the bot, or is banned. Its matches are aborted next."""
clock_went_back = Event[[Transaction, datetime, timedelta], None]()
"""The machine's clock has gone back to this time, by this much."""
thread_idle = Event[[Reader, int], bool]()
"""The thread with this id is about to be archived, unless a listener answers that it needs it."""
watch_asked = Event[[Services, Location, int], Game | None]()
"""This member, who has no game there, asks what is being played there. A listener may know best."""

restored = Event[[Services, Transaction], None]()
"""The database is a backup, and knows nothing of what was done on Discord in `lost_time`."""
