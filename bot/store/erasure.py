"""Removing every trace of a player's id and name."""

from bot.model.seat import FORGOTTEN
from bot.store.database import Transaction

_TABLES_BY_PLAYER = (
    "members",
    "ratings",
    "attempts",
    "entries",
    "totals",
    "pasted_records",
    "role_holders",
    "daily_reminders",
    "entrants",
    "puzzles_seen",
    "member_languages",
)
_THEIR_GAMES = "(x_id = :player OR o_id = :player)"


async def erase(sql: Transaction, player_id: int) -> None:
    """Matches stay for the opponent's sake, with this player's side made anonymous."""
    parameters = {"player": player_id, "nobody": FORGOTTEN}
    statements = [
        *(f"DELETE FROM {table} WHERE player_id = :player" for table in _TABLES_BY_PLAYER),
        "DELETE FROM rating_changes WHERE player_id = :player"
        f" AND game_id IN (SELECT id FROM games WHERE {_THEIR_GAMES})",
        f"DELETE FROM games WHERE {_THEIR_GAMES}"
        " AND (ifnull(x_id, :nobody) = :nobody OR ifnull(o_id, :nobody) = :nobody)",
        "UPDATE disqualifications SET player_id = NULL WHERE player_id = :player",
        "UPDATE games SET x_id = :nobody WHERE x_id = :player",
        "UPDATE games SET o_id = :nobody WHERE o_id = :player",
        "UPDATE challenges SET challenger_id = :nobody WHERE challenger_id = :player",
        "UPDATE challenges SET target_id = :nobody WHERE target_id = :player",
    ]
    for statement in statements:
        await sql.run(statement, parameters)
