"""Holds every statement that writes a game. Only `round.py` may use them."""

import json
from collections.abc import Collection
from datetime import date, datetime, timedelta

from bot.game.model.clock import Clock, Pace
from bot.game.model.game import Ending, Game
from bot.game.model.jobs import GameJob, catching_up_lane
from bot.game.model.location import NO_SERVER
from bot.game.model.seat import FORGOTTEN
from bot.game.store import boards, clocks, games
from bot.rules import likeness
from bot.storage import jobs
from bot.storage.database import Transaction, stamp

_SET_IN_THE_FUTURE = "ending IS NULL AND counted_to > :now"
_ERASED_AT_ONCE = 200
_IS_THEIRS = "(x_id = :player OR o_id = :player)"


async def add(sql: Transaction, game: Game) -> None:
    await sql.insert("games", _columns(game) | clocks.columns(game.clock))
    for board in game.boards:
        await boards.add(sql, game.id, board)
    await _follow_clock(sql, game)


async def update(sql: Transaction, before: Game, after: Game) -> bool:
    """Store what differs, and return False if the game's revision is no longer that of `before`.

    The rest is left alone, or this could undo a clock's stop or a hint since `before` was read.
    """
    old, has_new_clock = _columns(before), after.clock != before.clock
    changes = {name: value for name, value in _columns(after).items() if value != old[name]}
    changes |= clocks.columns(after.clock) if has_new_clock else {}
    if not changes:
        return True
    sql.changed.add(before.id)
    condition = "id = :id AND revision = :before"
    is_stored = await sql.update("games", changes, condition, id=before.id, before=before.revision)
    if is_stored and has_new_clock:
        await _follow_clock(sql, after)
    return is_stored


async def set_clock(sql: Transaction, game: Game, clock: Clock) -> None:
    sql.changed.add(game.id)
    is_same_turn = await sql.update(
        "games",
        clocks.columns(clock),
        "id = :id AND turn_revision = :turn AND ending IS NULL",
        id=game.id,
        turn=game.turn_revision,
    )
    if is_same_turn and clock.stopped_at is None:
        await clocks.look_at(sql, game, clock.next_due)


async def set_aside(sql: Transaction, game_id: str) -> None:
    ended = clocks.columns(None) | {"ending": Ending.ABORTED}
    await sql.update("games", ended, "id = :id", id=game_id)


async def erase_player(sql: Transaction, player_id: int, before: datetime | None = None) -> bool:
    """Return whether they had games. With `before`, take only a few that had ended by then."""
    few = f"AND ending NOT NULL AND changed_at < :before LIMIT {_ERASED_AT_ONCE}" if before else ""
    known = {"player": player_id, "nobody": FORGOTTEN, "before": stamp(before)}
    rows = await sql.all(f"SELECT id FROM games WHERE {_IS_THEIRS} {few}", known)
    ids = [row[0] for row in rows]
    sql.changed.update(ids)
    chosen = "(SELECT value FROM json_each(:ids))"
    for statement in (
        f"DELETE FROM rating_changes WHERE player_id = :player AND game_id IN {chosen}",
        f"DELETE FROM games WHERE id IN {chosen}"
        " AND (ifnull(x_id, :nobody) = :nobody OR ifnull(o_id, :nobody) = :nobody)",
        f"UPDATE games SET x_id = :nobody WHERE +x_id = :player AND id IN {chosen}",
        f"UPDATE games SET o_id = :nobody WHERE +o_id = :player AND id IN {chosen}",
    ):
        await sql.run(statement, known | {"ids": json.dumps(ids)})
    return bool(rows)


async def erase_from_server(sql: Transaction, game_ids: Collection[str]) -> None:
    chosen = "(SELECT value FROM json_each(:ids))"
    for statement in (
        f"DELETE FROM games WHERE id IN {chosen} AND NOT private",
        f"UPDATE games SET server_id = :none WHERE id IN {chosen}",
        "UPDATE boards SET server_id = :none, channel_id = 0, home_id = 0, guest_of = :none,"
        f" message_id = NULL WHERE game_id IN {chosen}",
    ):
        await sql.run(statement, {"ids": json.dumps([*game_ids]), "none": NO_SERVER})


async def turn_clocks_back(sql: Transaction, now: datetime, by: timedelta) -> None:
    sql.changes_everything = True
    known = {"now": stamp(now), "by": by.total_seconds()}
    # Each job then works out when it is really due.
    await sql.run(
        f"""
        UPDATE jobs SET due_at = :now WHERE due_at > :now AND (
            kind != '{GameJob.CLOCK}'
            OR subject IN (SELECT id FROM games WHERE {_SET_IN_THE_FUTURE})
        )""",
        known,
    )
    for pace in (each for each in Pace if each.allowance.is_noticeable(by)):
        await sql.run(
            f"""
            REPLACE INTO jobs (kind, subject, lane, server_id, owed_from, due_at)
            SELECT '{GameJob.REDRAW}', rtrim(id || ' ' || side), :lane, boards.server_id, :now, :now
            FROM games JOIN boards ON game_id = id WHERE {_SET_IN_THE_FUTURE} AND pace = :pace""",
            known | {"pace": pace, "lane": catching_up_lane(pace.allowance)},
        )
    shift = "max(:by, counted_to - :now)"
    await sql.run(
        f"""
        UPDATE games SET deadline = deadline - {shift}, counted_to = counted_to - {shift},
            warn_at = warn_at - {shift}, stopped_at = stopped_at - {shift}
        WHERE {_SET_IN_THE_FUTURE}""",
        known,
    )


async def _follow_clock(sql: Transaction, game: Game) -> None:
    if game.clock:
        await clocks.look_at(sql, game, game.clock.next_due)
    else:
        await jobs.cancel(sql, GameJob.CLOCK, game.id)


def _columns(game: Game) -> dict[str, object]:
    own = {name: getattr(game, name) for name in game.columns}
    is_guarded = game.is_guarded and not game.ending
    return {
        "id": game.id,
        "kind": game.mode,
        "name": game.position.variant,
        "server_id": game.server_id,
        **games.seat_columns(game),
        "private": game.is_private,
        "given_moves": game.given_moves,
        "started_at": stamp(game.started_at),
        "revision": game.revision,
        "record": game.position.record,
        "position_key": likeness.guarded_key(game.position) if is_guarded else None,
        "turn_revision": game.turn_revision,
        "changed_at": stamp(game.changed_at),
        "ending": game.ending,
        "winner": game.winner,
        "score": game.score,
        "next_game_id": game.next_game_id,
        "replay_posted": game.is_replay_posted,
        **{name: str(value) if isinstance(value, date) else value for name, value in own.items()},
    }
