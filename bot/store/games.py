"""Reading and writing games."""

from dataclasses import asdict
from datetime import date

from bot.model.errors import UnreadableGameError
from bot.model.game import DrawOffer, Ending, Game, Kind, Pace, Place, Player
from bot.rules import Side, read_record
from bot.store.database import Parameters, Reader, Row, Transaction, optional, stamp, unstamp

_SELECT = """
    SELECT games.*,
        (SELECT name FROM members WHERE player_id = x_id AND server_id = games.server_id) AS x_name,
        (SELECT name FROM members WHERE player_id = o_id AND server_id = games.server_id) AS o_name
    FROM games"""
_OPEN_GAMES_OF_PLAYER = """
    SELECT rowid FROM games INDEXED BY open_games_by_x WHERE x_id = :player AND ending IS NULL
    UNION ALL
    SELECT rowid FROM games INDEXED BY open_games_by_o WHERE o_id = :player AND ending IS NULL"""


async def get(sql: Reader, game_id: str) -> Game | None:
    row = await sql.one(f"{_SELECT} WHERE id = ?", (game_id,))
    return None if row is None else _read(row)


async def open_for(sql: Reader, player_id: int) -> list[Game]:
    """Oldest first."""
    return await _find(
        sql, f"rowid IN ({_OPEN_GAMES_OF_PLAYER}) ORDER BY started_at, rowid", {"player": player_id}
    )


async def count_open_for(sql: Reader, player_id: int) -> int:
    query = f"SELECT count(*) FROM games WHERE rowid IN ({_OPEN_GAMES_OF_PLAYER}) AND day IS NULL"
    return int(await sql.value(query, {"player": player_id}))


async def finished_for(sql: Reader, player_id: int, limit: int) -> list[Game]:
    """Those with a move in them, the last to end first."""
    return await _find(
        sql,
        "(x_id = :player OR o_id = :player) AND ending IS NOT NULL AND record != name"
        " ORDER BY changed_at DESC, rowid DESC LIMIT :limit",
        {"player": player_id, "limit": limit},
    )


async def latest_in(sql: Reader, channel_id: int, limit: int) -> list[Game]:
    """The public games of a channel, newest first."""
    return await _find(
        sql,
        "channel_id = ? AND day IS NULL ORDER BY started_at DESC, rowid DESC LIMIT ?",
        (channel_id, limit),
    )


async def open_matches_in(sql: Reader, server_id: int) -> list[Game]:
    return await _find(sql, "ending IS NULL AND pace IS NOT NULL AND server_id = ?", (server_id,))


async def latest_between(sql: Reader, server_id: int, one: int, another: int) -> Game | None:
    """Of two players' matches with random sides."""
    found = await _find(
        sql,
        "(x_id = :one AND o_id = :another OR x_id = :another AND o_id = :one)"
        " AND server_id = :server AND random_sides ORDER BY started_at DESC, rowid DESC LIMIT 1",
        {"one": one, "another": another, "server": server_id},
    )
    return found[0] if found else None


async def is_daily_open(sql: Reader, day: date) -> bool:
    """Whether anyone is still playing this date."""
    query = "SELECT 1 FROM games INDEXED BY open_games_by_server WHERE ending IS NULL AND day = ?"
    return await sql.one(query, (str(day),)) is not None


async def servers_with_matches(sql: Reader) -> set[int]:
    query = "SELECT DISTINCT server_id FROM games WHERE ending IS NULL AND pace IS NOT NULL"
    return {row[0] for row in await sql.all(query)}


async def has_played_another(sql: Reader, player_id: int, game: Game) -> bool:
    """Whether the player has had any other game of this family."""
    query = """
        SELECT 1 FROM games
        WHERE (x_id = :player OR o_id = :player) AND id != :id AND name LIKE :family || '%' LIMIT 1
    """
    parameters = {"player": player_id, "id": game.id, "family": game.family}
    return await sql.one(query, parameters) is not None


async def add(sql: Transaction, game: Game) -> None:
    await sql.insert(
        "games",
        {
            "id": game.id,
            "kind": game.kind,
            "name": game.position.variant,
            "server_id": game.server_id,
            "x_id": game.x and game.x.id,
            "o_id": game.o and game.o.id,
            "level": game.level,
            "day": optional(str, game.day),
            "pace": game.pace,
            "random_sides": game.random_sides,
            "rated": game.rated,
            "assisted": game.assisted,
            "started_at": stamp(game.started_at),
            **_progress(game),
            **_clock(game),
            **asdict(game.place),
        },
    )
    sql.falls_due(game.remind_at or game.deadline)


async def replace(sql: Transaction, before: Game, after: Game) -> bool:
    """Store `after`. False if the game has changed since `before` was read."""
    progress = _progress(after)
    if after.clock != before.clock:
        progress |= _clock(after)  # Otherwise this could undo a stop or a start since the read.
    sql.falls_due(after.remind_at or after.deadline)
    return await sql.changes_a_row(
        f"UPDATE games SET {_assignments(progress)} WHERE id = ? AND revision = ?",
        (*progress.values(), before.id, before.revision),
    )


async def set_place(sql: Transaction, game_id: str, place: Place) -> None:
    columns = asdict(place)
    await sql.run(
        f"UPDATE games SET {_assignments(columns)} WHERE id = ?", (*columns.values(), game_id)
    )


async def set_server(sql: Transaction, game_id: str, server_id: int) -> None:
    await sql.run("UPDATE games SET server_id = ? WHERE id = ?", (server_id, game_id))


async def set_draw_offer(sql: Transaction, game: Game, offer: DrawOffer) -> bool:
    """False if the game, or its offer, has changed since it was read."""
    return await sql.changes_a_row(
        "UPDATE games SET draw_offer_side = ?, draw_offer_move = ?"
        " WHERE id = ? AND revision = ? AND draw_offer_side IS ? AND draw_offer_move IS ?",
        (*offer, game.id, game.revision, *(game.draw_offer or (None, None))),
    )


async def set_assisted(sql: Transaction, game: Game) -> bool:
    """False if the game has changed since it was read."""
    query = "UPDATE games SET assisted = 1 WHERE id = ? AND revision = ?"
    return await sql.changes_a_row(query, (game.id, game.revision))


async def set_next_game(sql: Transaction, game_id: str, next_game_id: str) -> bool:
    """False if the game already has a successor."""
    query = "UPDATE games SET next_game_id = ? WHERE id = ? AND next_game_id IS NULL"
    return await sql.changes_a_row(query, (next_game_id, game_id))


async def set_replay_posted(sql: Transaction, game_id: str) -> bool:
    """False if it already was."""
    query = "UPDATE games SET replay_posted = 1 WHERE id = ? AND NOT replay_posted"
    return await sql.changes_a_row(query, (game_id,))


def _assignments(columns: dict[str, object]) -> str:
    return ", ".join(f"{column} = ?" for column in columns)


def _progress(game: Game) -> dict[str, object]:
    return {
        "revision": game.revision,
        "record": game.position.record,
        "turn_revision": game.turn_revision,
        "changed_at": stamp(game.changed_at),
        "ending": game.ending,
        "winner": game.winner,
        "score": game.score,
    }


def _clock(game: Game) -> dict[str, object]:
    return {
        "deadline": stamp(game.deadline),
        "remind_at": stamp(game.remind_at),
        "stopped_at": stamp(game.stopped_at),
    }


async def _find(sql: Reader, condition: str, parameters: Parameters) -> list[Game]:
    found = []
    for row in await sql.all(f"{_SELECT} WHERE {condition}", parameters):
        try:
            found.append(_read(row))
        except UnreadableGameError:
            continue  # It must not hide the others. The sweep reports it.
    return found


def _read(row: Row) -> Game:
    try:
        offered_by = optional(Side, row["draw_offer_side"])
        return Game(
            id=row["id"],
            kind=Kind(row["kind"]),
            server_id=row["server_id"],
            x=_player(row["x_id"], row["x_name"]),
            o=_player(row["o_id"], row["o_name"]),
            position=read_record(row["record"]),
            place=Place(
                row["channel_id"],
                row["home_id"],
                row["summary_id"],
                bool(row["wants_thread"]),
                row["board_id"],
                row["board_revision"],
            ),
            started_at=unstamp(row["started_at"]),
            changed_at=unstamp(row["changed_at"]),
            deadline=optional(unstamp, row["deadline"]),
            remind_at=optional(unstamp, row["remind_at"]),
            stopped_at=optional(unstamp, row["stopped_at"]),
            revision=row["revision"],
            turn_revision=row["turn_revision"],
            level=row["level"],
            day=optional(date.fromisoformat, row["day"]),
            pace=optional(Pace, row["pace"]),
            random_sides=bool(row["random_sides"]),
            rated=bool(row["rated"]),
            assisted=bool(row["assisted"]),
            draw_offer=offered_by and DrawOffer(offered_by, row["draw_offer_move"]),
            ending=optional(Ending, row["ending"]),
            winner=optional(Side, row["winner"]),
            score=row["score"],
            next_game_id=row["next_game_id"],
        )
    except (ValueError, TypeError) as error:
        raise UnreadableGameError(f"game {row['id']}: {error}") from error


def _player(player_id: int | None, name: str | None) -> Player | None:
    return None if player_id is None else Player(player_id, name or "")
