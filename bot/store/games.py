"""Reading and writing games."""

from dataclasses import asdict
from datetime import datetime

from bot.model import likeness
from bot.model.errors import UnreadableGameError
from bot.model.game import Ending, Game
from bot.model.jobs import JobKind
from bot.model.levels import Level
from bot.model.location import Location
from bot.model.modes import Daily, Match
from bot.model.modes.match import DrawOffer
from bot.model.seat import Computer, Player, Seat
from bot.rules import Side, read_record
from bot.store import clocks, jobs
from bot.store.database import Parameters, Reader, Row, Transaction, optional, stamp, unstamp
from bot.store.modes import IS_MATCH, IS_PUZZLE, MODES, REQUIRED_COLUMNS

_SELECT = """
    SELECT games.*,
        (SELECT name FROM members WHERE player_id = x_id AND server_id = games.server_id) AS x_name,
        (SELECT name FROM members WHERE player_id = o_id AND server_id = games.server_id) AS o_name
    FROM games"""
_OPEN_GAMES_OF_PLAYER = """
    SELECT rowid FROM games INDEXED BY open_games_by_x WHERE x_id = :player AND ending IS NULL
    UNION ALL
    SELECT rowid FROM games INDEXED BY open_games_by_o WHERE o_id = :player AND ending IS NULL"""
_IS_DAILY = f"kind = '{Daily.mode}'"
_IS_PUBLIC = f"NOT ({_IS_DAILY} OR private)"
_IS_HOSTED_MATCH = f"ending IS NULL AND {IS_MATCH} AND guest_of IS NULL"


async def get(sql: Reader, game_id: str) -> Game | None:
    row = await sql.one(f"{_SELECT} WHERE id = ?", (game_id,))
    return None if row is None else _read(row)


async def open_for(sql: Reader, player_id: int) -> list[Game]:
    """Oldest first."""
    return await where(
        sql, f"rowid IN ({_OPEN_GAMES_OF_PLAYER}) ORDER BY started_at, rowid", {"player": player_id}
    )


async def count_open_for(sql: Reader, player_id: int) -> int:
    """Leaving out Dailies and puzzles, which nothing may stand in the way of."""
    query = f"""
        SELECT count(*) FROM games WHERE rowid IN ({_OPEN_GAMES_OF_PLAYER})
            AND NOT ({_IS_DAILY} OR {IS_PUZZLE})"""
    return int(await sql.value(query, {"player": player_id}))


async def dailies_of(sql: Reader, player_id: int, family: str) -> list[Daily]:
    found = await where(sql, f"x_id = ? AND {_IS_DAILY}", (player_id,))
    return [game for game in found if isinstance(game, Daily) and game.family == family]


async def latest_in(sql: Reader, channel_id: int, limit: int) -> list[Game]:
    """Return the public games of a channel, newest first."""
    return await where(
        sql,
        f"channel_id = ? AND {_IS_PUBLIC} ORDER BY started_at DESC, rowid DESC LIMIT ?",
        (channel_id, limit),
    )


async def open_matches_in(sql: Reader, server_id: int) -> list[Game]:
    """Return the open matches that need the bot to be a member of that server."""
    return await where(sql, f"{_IS_HOSTED_MATCH} AND server_id = ?", (server_id,))


async def latest_between(sql: Reader, server_id: int, one: int, another: int) -> Game | None:
    """Return the latest of two players' matches with random sides."""
    found = await where(
        sql,
        "(x_id = :one AND o_id = :another OR x_id = :another AND o_id = :one)"
        " AND server_id = :server AND random_sides ORDER BY started_at DESC, rowid DESC LIMIT 1",
        {"one": one, "another": another, "server": server_id},
    )
    return found[0] if found else None


async def open_in_variant(sql: Reader, player_id: int, variant: str) -> list[Game]:
    condition = f"rowid IN ({_OPEN_GAMES_OF_PLAYER}) AND name = :variant"
    return await where(sql, condition, {"player": player_id, "variant": variant})


async def is_daily_open(sql: Reader, game: Daily) -> bool:
    """Tell whether anyone is still playing the same Daily."""
    query = "SELECT 1 FROM games WHERE ending IS NULL AND day = ? AND name = ? LIMIT 1"
    return await sql.one(query, (str(game.day), game.position.variant)) is not None


async def servers_with_matches(sql: Reader) -> set[int]:
    query = f"SELECT DISTINCT server_id FROM games WHERE {_IS_HOSTED_MATCH}"
    return {row[0] for row in await sql.all(query)}


async def has_played_another(sql: Reader, player_id: int, game: Game) -> bool:
    """Tell whether the player has had any other game of this family."""
    query = """
        SELECT 1 FROM games
        WHERE (x_id = :player OR o_id = :player) AND id != :id AND name LIKE :family || '%' LIMIT 1
    """
    parameters = {"player": player_id, "id": game.id, "family": game.position.family}
    return await sql.one(query, parameters) is not None


async def is_summary(sql: Reader, home_id: int, message_id: int) -> bool:
    """Tell whether it is any game's summary.

    A thread has the id of the summary that it hangs from.
    """
    query = "SELECT 1 FROM games WHERE channel_id IN (:home, :message) AND summary_id = :message"
    return await sql.one(query, {"home": home_id, "message": message_id}) is not None


async def add(sql: Transaction, game: Game) -> None:
    await sql.insert(
        "games",
        {
            "id": game.id,
            "kind": game.mode,
            "name": game.position.variant,
            "server_id": game.server_id,
            **seat_columns(game),
            "started_at": stamp(game.started_at),
            **_progress(game),
            **clocks.columns(game.clock),
            **asdict(game.location),
            **REQUIRED_COLUMNS,
            **MODES[game.mode].write(game),
        },
    )
    await _follow_clock(sql, game)


async def replace(sql: Transaction, before: Game, after: Game) -> bool:
    """Store `after`. False if the game has changed since `before` was read."""
    # Only if it has changed, or this could undo a stop or a start since the read.
    has_new_clock = after.clock != before.clock
    progress = _progress(after) | (clocks.columns(after.clock) if has_new_clock else {})
    is_stored = await sql.changes_a_row(
        f"UPDATE games SET {_assignments(progress)} WHERE id = ? AND revision = ?",
        (*progress.values(), before.id, before.revision),
    )
    if is_stored and has_new_clock:
        await _follow_clock(sql, after)
    return is_stored


async def set_location(sql: Transaction, game_id: str, location: Location) -> None:
    columns = asdict(location)
    await sql.run(
        f"UPDATE games SET {_assignments(columns)} WHERE id = ?", (*columns.values(), game_id)
    )


async def set_changed_at(sql: Transaction, game_id: str, now: datetime) -> None:
    await sql.run("UPDATE games SET changed_at = ? WHERE id = ?", (stamp(now), game_id))


async def set_server(sql: Transaction, game_id: str, server_id: int) -> None:
    await sql.run("UPDATE games SET server_id = ? WHERE id = ?", (server_id, game_id))


async def set_draw_offer(sql: Transaction, game: Match, offer: DrawOffer) -> bool:
    """Return False if the game, or its offer, has changed since it was read."""
    return await sql.changes_a_row(
        "UPDATE games SET draw_offer_side = ?, draw_offer_move = ?"
        " WHERE id = ? AND revision = ? AND draw_offer_side IS ? AND draw_offer_move IS ?",
        (*offer, game.id, game.revision, *(game.draw_offer or (None, None))),
    )


async def set_assisted(sql: Transaction, game_id: str) -> None:
    await sql.run("UPDATE games SET assisted = 1 WHERE id = ?", (game_id,))


async def set_next_game(sql: Transaction, game_id: str, next_game_id: str) -> bool:
    """Return False if the game already has a successor."""
    query = "UPDATE games SET next_game_id = ? WHERE id = ? AND next_game_id IS NULL"
    return await sql.changes_a_row(query, (next_game_id, game_id))


async def is_replay_posted(sql: Reader, game_id: str) -> bool:
    return bool(await sql.value("SELECT replay_posted FROM games WHERE id = ?", (game_id,)))


async def set_replay_posted(sql: Transaction, game_id: str) -> bool:
    """Return False if it had been posted already."""
    query = "UPDATE games SET replay_posted = 1 WHERE id = ? AND NOT replay_posted"
    return await sql.changes_a_row(query, (game_id,))


async def _follow_clock(sql: Transaction, game: Game) -> None:
    if game.clock:
        await clocks.look_at(sql, game, game.clock.next_due)
    else:
        await jobs.cancel(sql, JobKind.CLOCK, game.id)


def _assignments(columns: dict[str, object]) -> str:
    return ", ".join(f"{column} = ?" for column in columns)


def _progress(game: Game) -> dict[str, object]:
    is_open_match = isinstance(game, Match) and not game.ending
    return {
        "revision": game.revision,
        "record": game.position.record,
        "position_key": likeness.guarded_key(game.position) if is_open_match else None,
        "turn_revision": game.turn_revision,
        "changed_at": stamp(game.changed_at),
        "ending": game.ending,
        "winner": game.winner,
        "score": game.score,
    }


async def where(sql: Reader, condition: str, parameters: Parameters) -> list[Game]:
    found = []
    for row in await sql.all(f"{_SELECT} WHERE {condition}", parameters):
        try:
            found.append(_read(row))
        except UnreadableGameError:
            continue  # It must not hide the others. Its clock's job reports it.
    return found


def _read(row: Row) -> Game:
    try:
        mode = MODES[row["kind"]]
        game: Game = mode.game_type(
            id=row["id"],
            server_id=row["server_id"],
            seats=(_seat(row, "x"), _seat(row, "o")),
            position=read_record(row["record"]),
            location=Location(
                row["channel_id"],
                row["home_id"],
                row["summary_id"],
                bool(row["wants_thread"]),
                row["board_id"],
                row["board_revision"],
                row["talk_counted_to"],
                row["guest_of"],
            ),
            started_at=unstamp(row["started_at"]),
            changed_at=unstamp(row["changed_at"]),
            clock=clocks.read(row),
            revision=row["revision"],
            turn_revision=row["turn_revision"],
            ending=optional(Ending, row["ending"]),
            winner=optional(Side, row["winner"]),
            score=row["score"],
            next_game_id=row["next_game_id"],
            **mode.read(row),
        )
    except (KeyError, ValueError, TypeError) as error:
        raise UnreadableGameError(f"game {row['id']}: {error}") from error
    return game


def seat_columns(game: Game) -> dict[str, object]:
    """A computer's seat has no id, and its level has a column of its own."""
    x_id, o_id = (seat.id if isinstance(seat, Player) else None for seat in game.seats)
    level = next((seat.level for seat in game.seats if isinstance(seat, Computer)), None)
    return {"x_id": x_id, "o_id": o_id, "level": level}


def _seat(row: Row, side: str) -> Seat:
    if row[f"{side}_id"] is None:
        return Computer(Level(row["level"]))
    return Player(row[f"{side}_id"], row[f"{side}_name"] or "")
