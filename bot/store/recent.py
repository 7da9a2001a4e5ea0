"""The games read most recently, each kept until any write touches it.

A read's trip to its thread and back costs a busy bot more than the query does. Triggers report the
writes, so no statement can change a game and leave its copy behind.
"""

from collections import OrderedDict
from collections.abc import Awaitable, Callable

import aiosqlite

from bot.model.game import Game

_KEPT = 2048
_GAMES_OF_MEMBER = """
    SELECT changed(id) FROM games INDEXED BY open_games_by_x
        WHERE x_id = {row}.player_id AND ending IS NULL;
    SELECT changed(id) FROM games INDEXED BY open_games_by_o
        WHERE o_id = {row}.player_id AND ending IS NULL;"""
_TRIGGERS = {
    "UPDATE ON games": "SELECT changed(old.id);",
    "DELETE ON games": "SELECT changed(old.id);",
    "INSERT ON members": _GAMES_OF_MEMBER.format(row="new"),
    "UPDATE ON members": _GAMES_OF_MEMBER.format(row="new"),
    "DELETE ON members": _GAMES_OF_MEMBER.format(row="old"),
}


class RecentGames:
    """Holds only unfinished games."""

    def __init__(self) -> None:
        self._games: OrderedDict[str, object] = OrderedDict()
        """A game, or a marker for a read of it that is under way."""
        self._changed: list[str] = []

    async def watch(self, writer: aiosqlite.Connection) -> None:
        await writer.create_function("changed", 1, self._changed.append)
        for event, action in _TRIGGERS.items():
            trigger = f'CREATE TEMP TRIGGER "{event}" AFTER {event} BEGIN {action} END'
            await writer.executescript(trigger)

    def forget_changed(self) -> None:
        """Call this as each transaction ends, before anyone hears that it has."""
        while self._changed:
            self._games.pop(self._changed.pop(), None)

    async def get(self, game_id: str, read: Callable[[], Awaitable[Game | None]]) -> Game | None:
        if isinstance(kept := self._games.pop(game_id, None), Game):
            self._games[game_id] = kept
            return kept
        marker = self._games[game_id] = object()
        if len(self._games) > _KEPT:
            self._games.popitem(last=False)
        game = await read()
        # A write during the read takes the marker away, as what was read may be out of date.
        if game and not game.ending and self._games.get(game_id) is marker:
            self._games[game_id] = game
        return game
