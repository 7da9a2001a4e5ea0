"""Stores a league's contenders and fixtures."""

from collections import defaultdict
from collections.abc import Iterable

from bot.features.tournaments.model.round_robin import Contender, Fixture, Group, Withdrawal
from bot.features.tournaments.model.tournament import Stage, Tournament
from bot.features.tournaments.store.entrants import IS_DISQUALIFIED
from bot.game.model.seat import FORGOTTEN, Player
from bot.storage.database import Reader, Transaction, optional

_FIXTURE = "tournament_id = :tournament AND x = :x AND o = :o"


async def groups(sql: Reader, league: Tournament, player_id: int | None = None) -> list[Group]:
    """Return all, or one player's. A fixture whose game ended with no result is still to play."""
    contenders = f"""
        SELECT group_number, number, player_id, name, withdrawal, {IS_DISQUALIFIED}
        FROM contenders LEFT JOIN members USING (player_id, server_id)
        WHERE tournament_id = :league AND (:player IS NULL OR group_number = (
            SELECT group_number FROM contenders
            WHERE tournament_id = :league AND player_id = :player))
        ORDER BY number"""
    fixtures = """
        SELECT x, o, x_points, no_show, x_points IS NULL AND EXISTS (
            SELECT 1 FROM games WHERE id = game_id AND ending IS NULL)
        FROM fixtures WHERE tournament_id = ? AND x BETWEEN ? AND ?"""
    found = defaultdict[int, Group](lambda: Group({}, {}, league.stage is Stage.FINISHED))
    group_of = {}
    rows = await sql.all(contenders, {"league": league.id, "player": player_id})
    for index, number, member_id, name, out, is_barred in rows:
        player = Player(member_id or FORGOTTEN, name or "")
        group = group_of[number] = found[index]
        group.contenders[number] = Contender(
            number, player, optional(Withdrawal, out), bool(is_barred)
        )
    known = league.id, min(group_of, default=0), max(group_of, default=-1)
    for x, o, x_points, no_show, is_under_way in await sql.all(fixtures, known):
        group_of[x].fixtures[x, o] = Fixture(x, o, bool(is_under_way), x_points, no_show)
    return [*found.values()]


async def add(sql: Transaction, league: Tournament, drawn: Iterable[Group]) -> None:
    ours = league.id, league.server_id
    for index, group in enumerate(drawn):
        await sql.run_many(
            """INSERT INTO contenders (tournament_id, server_id, number, group_number, player_id)
            VALUES (?, ?, ?, ?, ?)""",
            [(*ours, number, index, each.player.id) for number, each in group.contenders.items()],
        )
        await sql.run_many(
            "INSERT INTO fixtures (tournament_id, server_id, x, o) VALUES (?, ?, ?, ?)",
            [(*ours, x, o) for x, o in group.fixtures],
        )


async def change_fixture(
    sql: Transaction, league: Tournament, x: int, o: int, **columns: object
) -> None:
    await sql.update("fixtures", columns, _FIXTURE, tournament=league.id, x=x, o=o)


async def has_result_of(sql: Reader, tournament_id: str, game_id: str) -> bool:
    query = "SELECT 1 FROM fixtures WHERE tournament_id = ? AND game_id = ? AND x_points NOT NULL"
    return await sql.one(query, (tournament_id, game_id)) is not None


async def withdraw(sql: Transaction, league: Tournament, number: int, how: Withdrawal) -> None:
    query = "UPDATE contenders SET withdrawal = ? WHERE tournament_id = ? AND number = ?"
    await sql.run(query, (how, league.id, number))


async def make_anonymous(sql: Transaction, player_id: int) -> None:
    await sql.run("UPDATE contenders SET player_id = NULL WHERE player_id = ?", (player_id,))
