"""Says how much the bot is used. A day is a date in UTC, and a week is the last seven."""

from dataclasses import dataclass
from datetime import date, timedelta

from bot.game.store import activity, games, memberships
from bot.storage import files
from bot.storage.database import Database

WEEK = timedelta(days=7)
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Usage:
    servers: int
    open_games: int
    players_today: int
    moves_today: int
    dailies_today: int
    players_this_week: int
    moves_this_week: int
    dailies_this_week: int
    database_bytes: int

    def facts(self, day_name: str) -> dict[str, str]:
        return {
            "Servers": f"{self.servers:,}",
            "Open games": f"{self.open_games:,}",
            day_name: _activity(self.players_today, self.moves_today, self.dailies_today),
            "Last 7 days": _activity(
                self.players_this_week, self.moves_this_week, self.dailies_this_week
            ),
            "Database": f"{self.database_bytes / 2**20:,.1f} MB",
        }


async def measure(database: Database, day: date) -> Usage:
    sql, parts = database.reader, (files.beside(database.path, end) for end in ("", "-wal"))
    return Usage(
        await memberships.count_present(sql),
        await games.count_open(sql),
        *await activity.between(sql, day, day),
        *await activity.between(sql, day - WEEK + _DAY, day),
        database_bytes=sum(part.stat().st_size for part in parts),
    )


def _activity(players: int, moves: int, dailies: int) -> str:
    return f"players {players:,}, moves {moves:,}, Dailies {dailies:,}"
