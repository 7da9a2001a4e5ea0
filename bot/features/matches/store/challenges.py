"""Stores challenges, including those that wait for an opponent anywhere."""

from dataclasses import asdict
from datetime import datetime, timedelta

from bot.features.matches.model.challenge import Challenge, ChallengeState, Wait
from bot.features.matches.model.match import Terms
from bot.game.model.clock import Pace
from bot.game.model.seat import FORGOTTEN, Player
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
_IN_THE_POOL = "state = 'pending' AND pool NOT NULL AND NOT is_asked"
_NEAREST = 10


async def get(sql: Reader, challenge_id: str) -> Challenge | None:
    row = await sql.one(f"{_SELECT} WHERE id = ?", (challenge_id,))
    return None if row is None else _read(row)


async def made_by(sql: Reader, player_id: int, since: datetime) -> list[Challenge]:
    """Return their challenges that have been open at any time `since`."""
    query = f"{_SELECT} WHERE challenger_id = ? AND expires_at >= ? ORDER BY created_at"
    return [_read(row) for row in await sql.all(query, (player_id, stamp(since)))]


async def pending_with(sql: Reader, player_id: int) -> list[Challenge]:
    query = f"{_SELECT} WHERE +state = 'pending' AND (challenger_id = :id OR target_id = :id)"
    return [_read(row) for row in await sql.all(query, {"id": player_id})]


async def pending_in(sql: Reader, channel_id: int) -> list[Challenge]:
    query = f"{_SELECT} WHERE state = 'pending' AND channel_id = ? ORDER BY rowid"
    return [_read(row) for row in await sql.all(query, (channel_id,))]


async def waiting_in(sql: Reader, server_id: int) -> list[Challenge]:
    query = f"{_SELECT} WHERE {_IN_THE_POOL} AND ? IN (server_id, guest_of)"
    return [*map(_read, await sql.all(query, (server_id,)))]


async def nearest_in_pool(sql: Reader, terms: Terms, rating: float, page: int) -> list[Challenge]:
    """Return a few on each side of that rating, which costs the same however many wait."""
    found = []
    for order in (">= ? ORDER BY rating", "< ? ORDER BY rating DESC"):
        query = f"{_SELECT} WHERE {_IN_THE_POOL} AND pool = ? AND rating {order} LIMIT {_NEAREST}"
        found += await sql.all(f"{query} OFFSET ?", (_pool(terms), rating, page * _NEAREST))
    return [*map(_read, found)]


async def one_of_each_pool(sql: Reader) -> list[Challenge]:
    following = (
        f"SELECT rowid FROM challenges WHERE {_IN_THE_POOL} AND pool > {{}} ORDER BY pool LIMIT 1"
    )
    query = f"""
        WITH RECURSIVE firsts(row) AS (
            SELECT ({following.format("''")})
            UNION ALL
            SELECT ({following.format("(SELECT pool FROM challenges WHERE rowid = row)")})
            FROM firsts WHERE row NOT NULL)
        {_SELECT} WHERE rowid IN firsts"""
    return [*map(_read, await sql.all(query))]


async def is_any_pending_in(sql: Reader, channel_id: int) -> bool:
    query = "SELECT 1 FROM challenges WHERE state = 'pending' AND channel_id = ?"
    return await sql.one(query, (channel_id,)) is not None


async def add(sql: Transaction, challenge: Challenge) -> None:
    row: dict[str, object] = {
        "id": challenge.id,
        "server_id": challenge.server_id,
        "channel_id": challenge.channel_id,
        "challenger_id": challenge.challenger.id,
        "target_id": challenge.target and challenge.target.id,
        "name": challenge.terms.variant,
        "games": challenge.terms.games,
        "side": challenge.side,
        "pace": challenge.terms.pace,
        "rated": challenge.rated,
        "token_only": challenge.is_token_only,
        "rematch_of": challenge.rematch_of,
        "created_at": stamp(challenge.created_at),
        "expires_at": stamp(challenge.expires_at),
        "state": challenge.state,
    }
    if wait := challenge.wait:
        row |= asdict(wait) | {"pool": _pool(challenge.terms), "seen_at": stamp(wait.seen_at)}
    await sql.insert("challenges", row)


async def set_wait(sql: Transaction, challenge_id: str, wait: Wait, expires_at: datetime) -> None:
    query = "UPDATE challenges SET seen_at = ?, is_asked = ?, expires_at = ? WHERE id = ?"
    await sql.run(query, (stamp(wait.seen_at), wait.is_asked, stamp(expires_at), challenge_id))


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


def _pool(terms: Terms) -> str:
    return " ".join(map(str, terms))


def _read_wait(row: Row) -> Wait:
    wants_thread, seen_at = bool(row["wants_thread"]), unstamp(row["seen_at"])
    return Wait(row["rating"], row["guest_of"], wants_thread, seen_at, bool(row["is_asked"]))


def _read(row: Row) -> Challenge:
    target_id = row["target_id"]
    return Challenge(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        challenger=Player(row["challenger_id"], row["challenger_name"] or ""),
        target=None if target_id is None else Player(target_id, row["target_name"] or ""),
        terms=Terms(row["name"], Pace(row["pace"]), row["games"]),
        side=optional(Side, row["side"]),
        random_sides=bool(row["random_sides"]),
        rated=bool(row["rated"]),
        created_at=unstamp(row["created_at"]),
        expires_at=unstamp(row["expires_at"]),
        is_token_only=bool(row["token_only"]),
        rematch_of=row["rematch_of"],
        message_id=row["message_id"],
        state=ChallengeState(row["state"]),
        game_id=row["game_id"],
        wait=_read_wait(row) if row["pool"] else None,
    )
