"""Stores challenges, and looks up two members' earlier matches."""

from datetime import datetime, timedelta

from bot.features.matches.model import Challenge, ChallengeState
from bot.game.model.clock import Pace
from bot.game.model.game import Ending, Game
from bot.game.model.seat import FORGOTTEN, Player
from bot.game.store.games import where
from bot.rules import Side
from bot.storage.database import Reader, Row, Transaction, optional, stamp, unstamp

_SELECT = """
    SELECT c.*,
        (SELECT name FROM members WHERE player_id = challenger_id AND server_id = c.server_id)
            AS challenger_name,
        (SELECT name FROM members WHERE player_id = target_id AND server_id = c.server_id)
            AS target_name,
        side IS NULL OR (SELECT random_sides FROM games WHERE id = rematch_of) AS random_sides
    FROM challenges AS c"""


async def get(sql: Reader, challenge_id: str) -> Challenge | None:
    row = await sql.one(f"{_SELECT} WHERE id = ?", (challenge_id,))
    return None if row is None else _read(row)


async def made_by(sql: Reader, player_id: int, since: datetime) -> list[Challenge]:
    """Return their challenges that have been open at any time `since`."""
    query = f"{_SELECT} WHERE challenger_id = ? AND expires_at >= ? ORDER BY created_at"
    return [_read(row) for row in await sql.all(query, (player_id, stamp(since)))]


async def pending_with(sql: Reader, player_id: int) -> list[Challenge]:
    query = f"{_SELECT} WHERE state = 'pending' AND ? IN (challenger_id, target_id)"
    return [_read(row) for row in await sql.all(query, (player_id,))]


async def is_any_pending_in(sql: Reader, channel_id: int) -> bool:
    query = "SELECT 1 FROM challenges WHERE state = 'pending' AND channel_id = ?"
    return await sql.one(query, (channel_id,)) is not None


async def add(sql: Transaction, challenge: Challenge) -> None:
    row = {
        "id": challenge.id,
        "server_id": challenge.server_id,
        "channel_id": challenge.channel_id,
        "challenger_id": challenge.challenger.id,
        "target_id": challenge.target and challenge.target.id,
        "name": challenge.variant,
        "side": challenge.side,
        "pace": challenge.pace,
        "rated": challenge.rated,
        "token_only": challenge.is_token_only,
        "rematch_of": challenge.rematch_of,
        "created_at": stamp(challenge.created_at),
        "expires_at": stamp(challenge.expires_at),
        "state": challenge.state,
    }
    await sql.insert("challenges", row)


async def set_message(sql: Transaction, challenge_id: str, message_id: int) -> None:
    await sql.run("UPDATE challenges SET message_id = ? WHERE id = ?", (message_id, challenge_id))


async def close(
    sql: Transaction,
    challenge_id: str,
    state: ChallengeState,
    now: datetime,
    game_id: str | None = None,
) -> bool:
    """Return False if it is no longer pending."""
    query = """
        UPDATE challenges SET state = ?, expires_at = ?, game_id = ?
        WHERE id = ? AND state = 'pending'"""
    return await sql.changes_a_row(query, (state, stamp(now), game_id, challenge_id))


async def delete(sql: Transaction, challenge_id: str) -> None:
    await sql.run("DELETE FROM challenges WHERE id = ?", (challenge_id,))


async def turn_back(sql: Transaction, now: datetime, by: timedelta) -> None:
    query = """
        UPDATE challenges SET created_at = created_at - :by, expires_at = expires_at - :by
        WHERE created_at > :now"""
    await sql.run(query, {"now": stamp(now), "by": by.total_seconds()})


async def make_anonymous(sql: Transaction, player_id: int) -> None:
    for column in ("challenger_id", "target_id"):
        await sql.update("challenges", {column: FORGOTTEN}, f"{column} = :id", id=player_id)


async def latest_between(sql: Reader, server_id: int, one: int, another: int) -> Game | None:
    """Return the latest of two players' matches with random sides."""
    found = await where(
        sql,
        "(x_id = :one AND o_id = :another OR x_id = :another AND o_id = :one)"
        " AND server_id = :server AND random_sides ORDER BY started_at DESC, rowid DESC LIMIT 1",
        {"one": one, "another": another, "server": server_id},
    )
    return found[0] if found else None


async def count_rated_since(
    sql: Reader, server_id: int, one: int, another: int, since: datetime
) -> int:
    query = """
        SELECT count(*) FROM games
        WHERE (x_id = :one AND o_id = :another OR x_id = :another AND o_id = :one)
            AND started_at > :since AND server_id = :server AND rated AND ending IS NOT :aborted"""
    parameters = {
        "one": one,
        "another": another,
        "since": stamp(since),
        "server": server_id,
        "aborted": Ending.ABORTED,
    }
    return int(await sql.value(query, parameters))


def _read(row: Row) -> Challenge:
    target_id = row["target_id"]
    return Challenge(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        challenger=Player(row["challenger_id"], row["challenger_name"] or ""),
        target=None if target_id is None else Player(target_id, row["target_name"] or ""),
        variant=row["name"],
        side=optional(Side, row["side"]),
        pace=Pace(row["pace"]),
        random_sides=bool(row["random_sides"]),
        rated=bool(row["rated"]),
        created_at=unstamp(row["created_at"]),
        expires_at=unstamp(row["expires_at"]),
        is_token_only=bool(row["token_only"]),
        rematch_of=row["rematch_of"],
        message_id=row["message_id"],
        state=ChallengeState(row["state"]),
        game_id=row["game_id"],
    )
