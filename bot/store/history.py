"""One player's finished games that have a move in them, as a viewer may see them. No puzzles."""

from datetime import date
from typing import NamedTuple

from bot.model.game import Game
from bot.model.location import NO_SERVER
from bot.store import games
from bot.store.database import Reader
from bot.store.modes import IS_PUZZLE

_IS_NO_SECRET = """
    NOT private AND (day IS NULL OR day < :current_from AND (day, name) NOT IN (
        SELECT day, name FROM games INDEXED BY open_games_by_server
        WHERE ending IS NULL AND day NOT NULL
    ))"""
_SEEN = f"""
    (x_id = :player_id OR o_id = :player_id) AND ending IS NOT NULL AND record != name
    AND NOT {IS_PUZZLE} AND (
        :viewer_id IN (x_id, o_id)
        OR server_id = :server_id AND server_id != {NO_SERVER} AND {_IS_NO_SECRET}
    )"""


class Sight(NamedTuple):
    """Viewers see the games that they played in, and the public ones of the server they are in."""

    player_id: int
    viewer_id: int
    server_id: int = NO_SERVER
    current_from: date = date.min
    """A Daily from this date on is secret, as is one that anybody is still playing."""

    def as_parameters(self) -> dict[str, object]:
        return self._asdict() | {"current_from": str(self.current_from)}


async def count(sql: Reader, sight: Sight) -> int:
    return int(await sql.value(f"SELECT count(*) FROM games WHERE {_SEEN}", sight.as_parameters()))


async def newest(sql: Reader, sight: Sight, limit: int, skipped: int = 0) -> list[Game]:
    """The last to end first."""
    return await games.where(
        sql,
        f"{_SEEN} ORDER BY changed_at DESC, rowid DESC LIMIT :limit OFFSET :skipped",
        sight.as_parameters() | {"limit": limit, "skipped": skipped},
    )
