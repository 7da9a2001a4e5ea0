"""Stores who has joined a tournament, their sums in an arena, and their trophies."""

import json
from collections.abc import Collection
from datetime import datetime

from bot.features.league.store.disqualifications import EVERY_DAY
from bot.features.tournaments.model.entrant import TIME_TO_LEAVE, Absence, Entrant
from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.model.tournament import Tournament
from bot.game.model.seat import Player
from bot.rules import Side
from bot.storage.database import Reader, Transaction, optional, stamp, unstamp

IS_DISQUALIFIED = f"""EXISTS (
    SELECT 1 FROM disqualifications WHERE player_id = members.player_id
        AND server_id = members.server_id AND day = '{EVERY_DAY}')"""
_ENTRANT = "tournament_id = :tournament AND player_id = :player"


async def of(sql: Reader, tournament: Tournament) -> list[Entrant]:
    """Return them in the order in which they joined, leaving out any who are disqualified."""
    query = f"""
        SELECT player_id, name, free_since, absence, wins, draws, losses, wins_as_o, extra_xs
        FROM entrants JOIN members USING (player_id)
        WHERE tournament_id = ? AND server_id = ? AND NOT {IS_DISQUALIFIED}
        ORDER BY entrants.rowid"""
    return [
        Entrant(Player(player_id, name), unstamp(free_since), optional(Absence, absence), *sums)
        for player_id, name, free_since, absence, *sums in await sql.all(
            query, (tournament.id, tournament.server_id)
        )
    ]


async def enter(
    sql: Transaction, tournament_id: str, player_id: int, now: datetime, absence: Absence | None
) -> None:
    """Add them, or take up again where they stopped."""
    await sql.run(
        "INSERT INTO entrants (tournament_id, player_id, free_since, absence) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET absence = excluded.absence, free_since = excluded.free_since"
        " WHERE absence NOT NULL",
        (tournament_id, player_id, stamp(now), absence),
    )


async def pause(sql: Transaction, tournament_id: str, player_id: int) -> None:
    """Someone who has left stays so."""
    query = f"UPDATE entrants SET absence = ifnull(absence, '{Absence.PAUSED}') WHERE {_ENTRANT}"
    await sql.run(query, {"tournament": tournament_id, "player": player_id})


async def leave(sql: Transaction, tournament: Tournament, player_id: int) -> bool:
    """Return False if they had not joined. Once it has begun, they stay in the standings."""
    keep = f"UPDATE entrants SET absence = '{Absence.LEFT}'"
    change = keep if tournament.has_begun else "DELETE FROM entrants"
    entrant = {"tournament": tournament.id, "player": player_id}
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


async def set_winners(sql: Transaction, tournament_id: str, player_ids: Collection[int]) -> None:
    query = """
        UPDATE entrants SET has_won = player_id IN (SELECT value FROM json_each(?))
        WHERE tournament_id = ?"""
    await sql.run(query, (json.dumps([*player_ids]), tournament_id))


async def trophies(sql: Reader, server_id: int, player_id: int) -> list[datetime]:
    """Return when each tournament that they won began, from the earliest."""
    query = """
        SELECT starts_at FROM entrants CROSS JOIN tournaments ON id = tournament_id
        WHERE player_id = ? AND has_won AND server_id = ? ORDER BY starts_at"""
    return [unstamp(row[0]) for row in await sql.all(query, (player_id, server_id))]
