"""Stores tournaments and their entrants, and finds who is playing whom, and where."""

from dataclasses import asdict
from datetime import datetime
from typing import NamedTuple

from bot.features.league.store.disqualifications import EVERY_DAY
from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.model.tournament import TIME_TO_LEAVE, Entrant, Stage, Tournament
from bot.game.model.clock import Pace
from bot.game.model.game import Ending, Game
from bot.game.model.seat import Player
from bot.game.store import games as stored_games
from bot.rules import Side
from bot.storage.database import Reader, Row, Transaction, stamp, unstamp

_TIMES = ("starts_at", "ends_at", "shown_at")
_GAMES_REMEMBERED = 2000
_ENTRANT = "tournament_id = :tournament AND player_id = :player"
_OPEN_GAME_IN = """
    SELECT 1 FROM boards CROSS JOIN games ON id = game_id WHERE ending IS NULL AND channel_id"""


class GameUnderWay(NamedTuple):
    x_id: int
    o_id: int
    tournament_id: str
    has_board: bool
    started_at: datetime


async def get(sql: Reader, tournament_id: str) -> Tournament | None:
    row = await sql.one("SELECT * FROM tournaments WHERE id = ?", (tournament_id,))
    return None if row is None else _read(row)


async def latest_in(sql: Reader, server_id: int) -> Tournament | None:
    """One that is open is always the latest."""
    query = "SELECT * FROM tournaments WHERE server_id = ? ORDER BY rowid DESC LIMIT 1"
    row = await sql.one(query, (server_id,))
    return None if row is None else _read(row)


async def worth_showing_in(sql: Reader, server_id: int) -> Tournament | None:
    """Return the open one, or else the last that had a result, or else the last."""
    query = f"""
        SELECT * FROM tournaments WHERE server_id = ?
        ORDER BY stage = '{Stage.OPEN}' DESC, EXISTS (
            SELECT 1 FROM entrants WHERE tournament_id = id AND wins + draws + losses
        ) DESC, rowid DESC LIMIT 1"""
    row = await sql.one(query, (server_id,))
    return None if row is None else _read(row)


async def last_entered(sql: Reader, server_id: int, player_id: int) -> Tournament | None:
    query = """
        SELECT tournaments.* FROM tournaments CROSS JOIN entrants ON tournament_id = id
        WHERE server_id = ? AND player_id = ? ORDER BY tournaments.rowid DESC LIMIT 1"""
    row = await sql.one(query, (server_id, player_id))
    return None if row is None else _read(row)


async def entered_by(sql: Reader, player_id: int) -> list[Tournament]:
    """Return the open tournaments that they have joined."""
    query = f"""
        SELECT tournaments.* FROM tournaments CROSS JOIN entrants ON tournament_id = id
        WHERE stage = '{Stage.OPEN}' AND player_id = ?"""
    return [_read(row) for row in await sql.all(query, (player_id,))]


async def every_open(sql: Reader) -> list[Tournament]:
    query = f"SELECT * FROM tournaments WHERE stage = '{Stage.OPEN}'"
    return [_read(row) for row in await sql.all(query)]


async def add(sql: Transaction, tournament: Tournament) -> None:
    row = asdict(tournament)
    await sql.insert("tournaments", row | {name: stamp(row[name]) for name in _TIMES})


async def close(sql: Transaction, tournament_id: str, stage: Stage) -> bool:
    """Return False if it was not open."""
    query = "UPDATE tournaments SET stage = ? WHERE id = ? AND stage = ?"
    return await sql.changes_a_row(query, (stage, tournament_id, Stage.OPEN))


async def set_message(sql: Transaction, tournament_id: str, message_id: int) -> None:
    await sql.run("UPDATE tournaments SET message_id = ? WHERE id = ?", (message_id, tournament_id))


async def set_shown(sql: Transaction, tournament_id: str, now: datetime) -> None:
    await sql.run("UPDATE tournaments SET shown_at = ? WHERE id = ?", (stamp(now), tournament_id))


async def entrants(sql: Reader, tournament: Tournament) -> list[Entrant]:
    """Return them in the order in which they joined, leaving out any who are disqualified."""
    query = f"""
        SELECT player_id, name, free_since, paused, wins, draws, losses, wins_as_o, extra_xs
        FROM entrants JOIN members USING (player_id)
        WHERE tournament_id = ? AND server_id = ? AND NOT EXISTS (
            SELECT 1 FROM disqualifications WHERE player_id = entrants.player_id
                AND server_id = members.server_id AND day = '{EVERY_DAY}'
        )
        ORDER BY entrants.rowid"""
    return [
        Entrant(Player(player_id, name), unstamp(free_since), bool(paused), *sums)
        for player_id, name, free_since, paused, *sums in await sql.all(
            query, (tournament.id, tournament.server_id)
        )
    ]


async def enter(sql: Transaction, tournament_id: str, player_id: int, now: datetime) -> None:
    """Add them, or take up again where they paused."""
    await sql.run(
        "INSERT INTO entrants (tournament_id, player_id, free_since) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET paused = 0, free_since = excluded.free_since WHERE paused",
        (tournament_id, player_id, stamp(now)),
    )


async def withdraw(sql: Transaction, tournament_id: str, player_id: int, *, keep: bool) -> bool:
    """Return False if they had not joined.

    With `keep` they are paused, and stay in the standings.
    """
    change = "UPDATE entrants SET paused = 1" if keep else "DELETE FROM entrants"
    entrant = {"tournament": tournament_id, "player": player_id}
    return await sql.changes_a_row(f"{change} WHERE {_ENTRANT}", entrant)


async def count_result(sql: Transaction, game: Pairing, player_id: int, scores: bool) -> None:
    """A win or a draw is counted only if it `scores`. A loss and a side always are."""
    assert game.ending
    side, counts = game.require_player(player_id), game.ending.has_result
    await sql.run(
        f"""
        UPDATE entrants SET free_since = :free, wins = wins + :won, draws = draws + :drew,
            losses = losses + :lost, wins_as_o = wins_as_o + (:won AND :xs < 0),
            extra_xs = extra_xs + :xs
        WHERE {_ENTRANT}""",
        {
            "free": stamp(game.changed_at + TIME_TO_LEAVE),
            "won": scores and game.winner is side,
            "drew": scores and counts and game.winner is None,
            "lost": game.winner is side.other,
            "xs": counts * (1 if side is Side.X else -1),
            "tournament": game.tournament_id,
            "player": player_id,
        },
    )


async def earlier_forfeits(sql: Reader, game: Pairing) -> list[Game]:
    """Return the games of its tournament that its loser had already given up to its winner."""
    return await stored_games.where(
        sql,
        f"""
        (x_id = :x_id AND o_id = :o_id AND winner = :winner
            OR x_id = :o_id AND o_id = :x_id AND winner != :winner)
        AND tournament_id = :tournament AND ending IN ('{Ending.RESIGNED}', '{Ending.TIMED_OUT}')
        AND rowid < (SELECT rowid FROM games WHERE id = :game)""",
        {
            **stored_games.seat_columns(game),
            "winner": game.winner,
            "tournament": game.tournament_id,
            "game": game.id,
        },
    )


async def games_under_way(sql: Reader, server_id: int) -> list[GameUnderWay]:
    """Return the games of all its tournaments, since a cancelled one's go on."""
    query = """
        SELECT x_id, o_id, tournament_id,
            EXISTS (SELECT 1 FROM boards WHERE game_id = id AND message_id NOT NULL), started_at
        FROM games INDEXED BY open_games_by_server
        WHERE ending IS NULL AND server_id = ? AND tournament_id NOT NULL"""
    return [
        GameUnderWay(x_id, o_id, tournament_id, bool(has_board), unstamp(started_at))
        for x_id, o_id, tournament_id, has_board, started_at in await sql.all(query, (server_id,))
    ]


async def latest_games(sql: Reader, tournament_id: str) -> list[tuple[int, int]]:
    """Return the ids of X and O, oldest first."""
    query = "SELECT x_id, o_id FROM games WHERE tournament_id = ? ORDER BY rowid DESC LIMIT ?"
    rows = await sql.all(query, (tournament_id, _GAMES_REMEMBERED))
    return [(row[0], row[1]) for row in reversed(rows)]


async def idle_threads_for(sql: Reader, game: Pairing, limit: int) -> list[int]:
    """Those that its players are already in come first, and then the latest to be used."""
    query = f"""
        SELECT channel_id FROM games INDEXED BY games_by_tournament
        JOIN boards AS played ON game_id = id
        WHERE tournament_id = :tournament AND home_id = :home AND channel_id != home_id
        GROUP BY channel_id HAVING NOT EXISTS ({_OPEN_GAME_IN} = played.channel_id)
        ORDER BY max(:x_id IN (x_id, o_id)) + max(:o_id IN (x_id, o_id)) DESC, max(changed_at) DESC
        LIMIT :limit"""
    known = {
        "tournament": game.tournament_id,
        "home": game.board.home_id,
        **stored_games.seat_columns(game),
        "limit": limit,
    }
    return [row[0] for row in await sql.all(query, known)]


async def is_idle(sql: Reader, thread_id: int) -> bool:
    return await sql.one(f"{_OPEN_GAME_IN} = ?", (thread_id,)) is None


def _read(row: Row) -> Tournament:
    return Tournament(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        wants_threads=bool(row["wants_threads"]),
        name=row["name"],
        variant=row["variant"],
        pace=Pace(row["pace"]),
        starts_at=unstamp(row["starts_at"]),
        ends_at=unstamp(row["ends_at"]),
        shown_at=unstamp(row["shown_at"]),
        stage=Stage(row["stage"]),
        message_id=row["message_id"],
    )
