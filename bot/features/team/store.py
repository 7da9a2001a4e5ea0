"""Stores who takes part in each team game, and their votes."""

from bot.features.team.model import TeamGame, TeamRecord, Voter
from bot.game.model.game import Ending, Game
from bot.game.model.seat import Player
from bot.game.store import games as stored_games
from bot.game.store.games import HAS_A_TEAM
from bot.rules import Move, Side, read_move
from bot.rules.levels import Level
from bot.storage.database import Reader, Transaction, optional

_MEMBER = "game_id = ? AND player_id = ?"


async def add_starter(sql: Transaction, game: TeamGame, player_id: int) -> None:
    await sql.insert("teammates", {"game_id": game.id, "player_id": player_id, "is_starter": True})


async def is_starter(sql: Reader, game: TeamGame, player_id: int) -> bool:
    query = f"SELECT is_starter FROM teammates WHERE {_MEMBER}"
    return bool(await sql.value(query, (game.id, player_id)))


async def side_of(sql: Reader, game: TeamGame, player_id: int) -> Side | None:
    query = f"SELECT side FROM teammates WHERE {_MEMBER}"
    side: Side | None = optional(Side, await sql.value(query, (game.id, player_id)))
    return side


async def cast(sql: Transaction, game: TeamGame, player_id: int, move: Move) -> None:
    """A vote that is only repeated keeps its place in the order."""
    known = {"game": game.id, "round": game.round, "player": player_id, "move": str(move)}
    join = """
        INSERT INTO teammates (game_id, player_id, side) VALUES (:game, :player, :side)
        ON CONFLICT DO UPDATE SET side = :side"""
    vote = """
        REPLACE INTO votes (game_id, round, player_id, move) SELECT :game, :round, :player, :move
        WHERE NOT EXISTS (
            SELECT 1 FROM votes
            WHERE game_id = :game AND round = :round AND player_id = :player AND move = :move)"""
    await sql.run(join, known | {"side": game.turn})
    await sql.run(vote, known)


async def withdraw(sql: Transaction, game: TeamGame, player_id: int) -> None:
    """Take back their vote in the present round, and their wish for pings."""
    known = game.id, player_id
    await sql.run(f"DELETE FROM votes WHERE {_MEMBER} AND round = ?", (*known, game.round))
    await sql.run(f"UPDATE teammates SET wants_pings = 0 WHERE {_MEMBER}", known)


async def votes(sql: Reader, game: TeamGame) -> list[Move]:
    """Return those of the present round, in the order of their casting."""
    query = "SELECT move FROM votes WHERE game_id = ? AND round = ? ORDER BY id"
    return [read_move(row[0]) for row in await sql.all(query, (game.id, game.round))]


async def first_backer(sql: Reader, game: TeamGame, round_: int) -> int | None:
    """Return who first voted for the move that a round played."""
    query = "SELECT player_id FROM votes WHERE game_id = ? AND round = ? AND move = ? ORDER BY id"
    played = str(game.position.moves[round_])
    backer: int | None = await sql.value(f"{query} LIMIT 1", (game.id, round_, played))
    return backer


async def have_all_returned(sql: Reader, game: TeamGame) -> bool:
    """Tell whether the side's last round had voters, who have all voted in this one."""
    query = """
        SELECT min(EXISTS (
            SELECT 1 FROM votes
            WHERE game_id = :game AND round = :round AND player_id = earlier.player_id))
        FROM votes AS earlier WHERE game_id = :game AND round = :last"""
    known = {"game": game.id, "round": game.round, "last": game.last_round}
    return bool(await sql.value(query, known))


async def voters(sql: Reader, game: TeamGame) -> list[Voter]:
    """Whoever most often agreed with master comes first."""
    query = """
        SELECT player_id, ifnull(name, ''), side, count(*), total(is_best)
        FROM votes JOIN teammates USING (game_id, player_id)
            LEFT JOIN (SELECT * FROM members WHERE server_id = ?) USING (player_id)
        WHERE game_id = ? GROUP BY player_id ORDER BY 5 DESC, 4 DESC, min(id)"""
    return [
        Voter(Player(player_id, name), Side(side), cast, int(best))
        for player_id, name, side, cast, best in await sql.all(query, (game.server_id, game.id))
    ]


async def unjudged_rounds(sql: Reader, game: TeamGame) -> list[int]:
    query = "SELECT DISTINCT round FROM votes WHERE game_id = ? AND is_best IS NULL"
    return [row[0] for row in await sql.all(query, (game.id,))]


async def judge(sql: Transaction, game: TeamGame, round_: int, best: Move | None) -> None:
    query = "UPDATE votes SET is_best = (move = ?) WHERE game_id = ? AND round = ?"
    await sql.run(query, (str(best), game.id, round_))


async def wanting_pings(sql: Reader, game: TeamGame) -> dict[int, Side | None]:
    """Return their sides, by their ids."""
    query = "SELECT player_id, side FROM teammates WHERE game_id = ? AND wants_pings"
    return {row[0]: optional(Side, row[1]) for row in await sql.all(query, (game.id,))}


async def set_pings(sql: Transaction, game: TeamGame, player_id: int, *, wanted: bool) -> None:
    query = """
        INSERT INTO teammates (game_id, player_id, wants_pings) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET wants_pings = excluded.wants_pings"""
    await sql.run(query, (game.id, player_id, wanted))


async def open_for(sql: Reader, player_id: int) -> list[Game]:
    theirs = "SELECT game_id FROM teammates WHERE player_id = ?"
    return await stored_games.where(sql, f"id IN ({theirs}) AND +ending IS NULL", (player_id,))


async def levels_beaten(sql: Reader, server_id: int, family: str) -> list[Level]:
    query = f"""
        SELECT DISTINCT level FROM games INDEXED BY team_games
        WHERE {HAS_A_TEAM} AND server_id = ? AND ending = '{Ending.PLAYED_OUT}'
            AND name LIKE ? || '%' AND level NOT NULL AND NOT assisted
            AND (CASE winner WHEN 'X' THEN x_id WHEN 'O' THEN o_id END) NOT NULL"""
    return [Level(row[0]) for row in await sql.all(query, (server_id, family))]


async def record_of(sql: Reader, server_id: int | None, player_id: int) -> TeamRecord:
    """With no server, it counts them all."""
    query = f"""
        SELECT total(winner = side), total(winner IS NULL), total(winner != side)
        FROM teammates CROSS JOIN games ON id = game_id
        WHERE player_id = :player AND side NOT NULL AND ending = '{Ending.PLAYED_OUT}'
            AND server_id = ifnull(:server, server_id)"""
    (row,) = await sql.all(query, {"player": player_id, "server": server_id})
    return TeamRecord(*map(int, row))
