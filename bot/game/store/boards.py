"""Stores where each game is shown. A board changes without its game, and has no revision."""

from dataclasses import fields

from bot.game.model.location import Board
from bot.storage.database import Reader, Transaction

_SAVE = f"""
    UPDATE boards SET {", ".join(f"{each.name} = :{each.name}" for each in fields(Board))}
    WHERE game_id = :game_id AND side = :side"""


async def add(sql: Transaction, game_id: str, board: Board) -> None:
    await sql.insert("boards", _columns(game_id, board))


async def save(sql: Transaction, game_id: str, board: Board) -> None:
    await sql.run(_SAVE, _columns(game_id, board))
    sql.changed.add(game_id)


async def is_summary(sql: Reader, home_id: int, message_id: int) -> bool:
    """Tell whether a message is some game's summary, whose thread then has the same id."""
    query = "SELECT 1 FROM boards WHERE channel_id IN (:home, :message) AND summary_id = :message"
    return await sql.one(query, {"home": home_id, "message": message_id}) is not None


def _columns(game_id: str, board: Board) -> dict[str, object]:
    return vars(board) | {"game_id": game_id, "side": board.side or ""}
