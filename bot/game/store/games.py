"""Reads games, each with its players' names and its boards."""

import json
from contextlib import suppress
from dataclasses import fields
from typing import Any

from bot.game.model.game import MODES, Ending, Game, UnreadableGameError
from bot.game.model.location import NO_SERVER, Board, Location
from bot.game.model.seat import Computer, Player, Seat, Stranger, Team
from bot.game.store import clocks
from bot.rules import Side, read_record
from bot.rules.levels import Level
from bot.storage.database import Reader, Row, optional, unstamp
from bot.storage.writer import Parameters

_TEAM = -1
"""This stands for a member's id in a seat that a team holds."""
HAS_NO_STRANGERS = "NOT EXISTS (SELECT 1 FROM boards WHERE game_id = games.id AND side != '')"
"""Nobody may look up any other game by who played it, except that player."""
HAS_A_TEAM = f"(x_id = {_TEAM} OR o_id = {_TEAM})"
_MOST_BOARDS_SEARCHED = 1000
"""A channel may have years of private ones."""
_BOARD_FIELDS = [each.name for each in fields(Board)]
_NAME = """(
    SELECT name FROM members WHERE player_id = {0}_id AND server_id = ifnull(
        (SELECT server_id FROM boards WHERE game_id = games.id AND side = upper('{0}')),
        games.server_id))"""
"""A player with a board of their own has their name from there."""
_SELECT = f"""
    SELECT games.*, {_NAME.format("x")} AS x_name, {_NAME.format("o")} AS o_name,
        (SELECT json_group_array(json_array({", ".join(_BOARD_FIELDS)}))
            FROM boards WHERE game_id = games.id) AS boards
    FROM games"""
_IS_OPEN_FOR_PLAYER = """rowid IN (
    SELECT rowid FROM games INDEXED BY open_games_by_x WHERE x_id = :player AND ending IS NULL
    UNION ALL
    SELECT rowid FROM games INDEXED BY open_games_by_o WHERE o_id = :player AND ending IS NULL)"""
_HOSTED_MATCHES = f"""games CROSS JOIN boards ON game_id = id
    WHERE ending IS NULL AND pace NOT NULL
        AND guest_of IS NULL AND boards.server_id != {NO_SERVER}"""
"""These need the bot to be a member of a board's server."""


async def get(sql: Reader, game_id: str) -> Game | None:
    row = await sql.one(f"{_SELECT} WHERE id = ?", (game_id,))
    return None if row is None else _read(row)


async def where(sql: Reader, condition: str, parameters: Parameters) -> list[Game]:
    """Leave out any that is damaged, so that it cannot hide the others. Its clock reports it."""
    found = []
    for row in await sql.all(f"{_SELECT} WHERE {condition}", parameters):
        with suppress(UnreadableGameError):
            found.append(_read(row))
    return found


async def open_for(sql: Reader, player_id: int, variant: str | None = None) -> list[Game]:
    """Return a player's unfinished games, oldest first."""
    condition = f"{_IS_OPEN_FOR_PLAYER} AND name = ifnull(:name, name) ORDER BY started_at, rowid"
    return await where(sql, condition, {"player": player_id, "name": variant})


async def count_towards_limit(sql: Reader, player_id: int) -> int:
    rows = await sql.all(
        f"SELECT kind FROM games WHERE {_IS_OPEN_FOR_PLAYER}", {"player": player_id}
    )
    return sum(MODES.get(kind, Game).counts_towards_limit for (kind,) in rows)


async def latest_in(sql: Reader, channel_id: int, limit: int) -> list[Game]:
    """Return the public games of a channel, newest first."""
    latest = f"""
        SELECT id FROM (
            SELECT rowid AS number, game_id FROM boards WHERE channel_id = ?
            ORDER BY rowid DESC LIMIT {_MOST_BOARDS_SEARCHED}
        ) CROSS JOIN games ON id = game_id WHERE NOT private ORDER BY number DESC LIMIT ?"""
    return await where(sql, f"id IN ({latest}) ORDER BY rowid DESC", (channel_id, limit))


async def open_to_all_in(sql: Reader, here: Location) -> list[Game]:
    """Return the unfinished games that anyone in a channel may play."""
    condition = f"""rowid IN (
        SELECT games.rowid FROM games INDEXED BY team_games CROSS JOIN boards ON game_id = id
        WHERE {HAS_A_TEAM} AND games.server_id = ? AND ending IS NULL AND channel_id = ?)"""
    return await where(sql, condition, (here.server_id, here.channel_id))


async def open_matches_in(sql: Reader, server_id: int) -> list[Game]:
    """Return the open matches that need the bot to be a member of that server."""
    hosted = f"""
        SELECT id FROM {_HOSTED_MATCHES}
            AND games.server_id IN (:server, {NO_SERVER}) AND boards.server_id = :server"""
    return await where(sql, f"id IN ({hosted})", {"server": server_id})


async def open_and_public_in(sql: Reader, server_id: int) -> list[Game]:
    """Return those too that an account's install brought there. It reads every open game."""
    condition = """rowid IN (
        SELECT games.rowid FROM games INDEXED BY open_games_by_server JOIN boards ON game_id = id
        WHERE ending IS NULL AND NOT private AND ? IN (boards.server_id, guest_of))"""
    return await where(sql, condition, (server_id,))


async def count_open(sql: Reader) -> int:
    query = "SELECT count(*) FROM games INDEXED BY open_games_by_server WHERE ending IS NULL"
    return int(await sql.value(query))


async def servers_with_matches(sql: Reader) -> set[int]:
    query = f"SELECT DISTINCT boards.server_id FROM {_HOSTED_MATCHES}"
    return {row[0] for row in await sql.all(query)}


async def has_played_out(sql: Reader, player_id: int, family: str) -> bool:
    """Tell whether the player has played any whole game of this family to its end."""
    query = f"""
        SELECT 1 FROM games
        WHERE (x_id = :player OR o_id = :player) AND name LIKE :family || '%'
            AND ending = '{Ending.PLAYED_OUT}' AND kind IN (SELECT value FROM json_each(:kinds))
        LIMIT 1"""
    kinds = json.dumps([name for name, mode in MODES.items() if mode.is_whole_game])
    return await sql.one(query, {"player": player_id, "family": family, "kinds": kinds}) is not None


def seat_columns(game: Game) -> dict[str, object]:
    """A computer's seat has no id, and its level has a column of its own."""
    x_id, o_id = map(_id_of, game.seats)
    level = next((seat.level for seat in game.seats if isinstance(seat, Computer)), None)
    return {"x_id": x_id, "o_id": o_id, "level": level}


def _id_of(seat: Seat) -> int | None:
    if isinstance(seat, Player):
        return seat.id
    return _TEAM if isinstance(seat, Team) else None


def _seat(row: Row, side: str, mode: type[Game]) -> Seat:
    if row[f"{side}_id"] == _TEAM:
        return Team()
    if row[f"{side}_id"] is None:
        return Computer(Level(row["level"]))
    return (Stranger if mode.has_strangers else Player)(
        row[f"{side}_id"], row[f"{side}_name"] or ""
    )


def _read(row: Row) -> Game:
    try:
        mode = MODES[row["kind"]]
        return mode(
            id=row["id"],
            server_id=row["server_id"],
            seats=(_seat(row, "x", mode), _seat(row, "o", mode)),
            position=read_record(row["record"]),
            boards=tuple(map(_board, json.loads(row["boards"]))),
            started_at=unstamp(row["started_at"]),
            changed_at=unstamp(row["changed_at"]),
            is_private=bool(row["private"]),
            given_moves=row["given_moves"],
            clock=clocks.read(row),
            revision=row["revision"],
            turn_revision=row["turn_revision"],
            ending=optional(Ending, row["ending"]),
            winner=optional(Side, row["winner"]),
            score=row["score"],
            next_game_id=row["next_game_id"],
            is_replay_posted=bool(row["replay_posted"]),
            **{name: optional(read, row[name]) for name, read in mode.columns.items()},
        )
    except (KeyError, ValueError, TypeError) as error:
        raise UnreadableGameError(f"game {row['id']}: {error}") from error


def _board(values: list[Any]) -> Board:
    stored = dict(zip(_BOARD_FIELDS, values, strict=True))
    stored["side"] = Side(stored["side"]) if stored["side"] else None
    return Board(**stored)
