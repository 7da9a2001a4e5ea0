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


async def erase(sql: Transaction, player_id: int) -> None:
    """Matches stay for the opponent's sake, with this player's side made anonymous."""
    parameters = {"player": player_id, "nobody": FORGOTTEN}
    statements = [
        *(f"DELETE FROM {table} WHERE player_id = :player" for table in _TABLES_BY_PLAYER),
        "UPDATE disqualifications SET player_id = NULL WHERE player_id = :player",
        "UPDATE challenges SET challenger_id = :nobody WHERE challenger_id = :player",
        "UPDATE challenges SET target_id = :nobody WHERE target_id = :player",
    ]
    for statement in statements:
        await sql.run(statement, parameters)
