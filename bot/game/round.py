"""This is the only writer of a game: it begins one, plays its moves, and ends it.

Each change is stored together with the jobs that show it, and with whatever its ending leads to.
A change is `prompted` if someone's interaction is waiting to show it on their board.
"""

import asyncio
from asyncio import Future
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypeVar

from bot.game import board_jobs, events, gate
from bot.game.model import pings, refusals
from bot.game.model.clock import Clock
from bot.game.model.game import Ending, Game
from bot.game.model.location import Board
from bot.game.model.refusals import OutOfDate, Refusal
from bot.game.modes import mode_of
from bot.game.services import Services
from bot.game.store import activity, clocks, members, writing
from bot.storage.database import Transaction

G = TypeVar("G", bound=Game)
_OLD = timedelta(days=7)
"""No Daily or tournament that is still open can depend on a game that ended this long ago."""
_AT_ONCE_MS = 80
"""A reply that is ready this soon is shown together with the move that it answers."""


class Update(NamedTuple):
    """This is a game to show now, and again once the computer has replied."""

    game: Game
    thinking: Future[None] | None = None
    """This is done when the reply is stored."""


async def begin(sql: Transaction, game: Game) -> None:
    """Store a game that its player's interaction is about to show."""
    await begin_shown_by(sql, game, game.board)


async def begin_shown_by(sql: Transaction, game: Game, prompted: Board | None) -> None:
    for player in game.people:
        await members.remember(sql, game.board_of(player.id).server_id, player)
    await writing.add(sql, game)
    await board_jobs.show_all(sql, game, game.started_at, prompted)


async def move(
    services: Services,
    game: Game,
    player_id: int,
    typed: str,
    revision: int | None = None,
    made_at: datetime | None = None,
) -> Update:
    """Play a typed or tapped move. `revision` is that of the board that was tapped."""
    game.require_turn(player_id, revision)
    now, clock = services.now(), game.clock
    if clock and clock.banks:  # A bank pays only until the move was made.
        clock = clock.postponed(now - min(made_at or now, now))
    if clock and not clock.accepts_move(now):
        async with services.db.transaction() as sql:
            await clocks.look_at(sql, game, now)  # Its job ends it, after a last look at Discord.
        raise Refusal(refusals.OUT_OF_TIME)
    moved = replace(game, clock=clock).after_move(game.position.parse(typed), now)
    await _require_able_to_reply(services, moved)
    moved = await with_quick_reply(services, await mode_of(services, moved).judged())
    stored = await commit(services, game, moved, prompted=game.board, mover_id=player_id)
    return await carry_on(services, stored)


async def with_quick_reply(services: Services, game: G) -> G:
    """Return the game with any reply that needs no search, and so can join the same commit."""
    while game.computer_to_move and not mode_of(services, game).search_ms:
        game = await mode_of(services, game).after_reply()
    return game


async def commit(
    services: Services,
    before: Game,
    after: G,
    *,
    prompted: Board | None,
    mover_id: int | None = None,
) -> G:
    """Store a new revision of a game, or raise OutOfDate if another change got there first."""
    async with services.db.transaction() as sql:
        await _store(services, sql, before, after, prompted)
        if mover_id:
            await activity.count(sql, mover_id, after.changed_at, moves=1)
        # Unless something else was stored since `before` was read, `after` need not be read back.
        is_whole = before.reading is not None and before.reading.is_current
    return replace(after, reading=sql.readings.get(after.id) if is_whole else None)


async def carry_on(services: Services, game: Game, *, prompted: bool = True) -> Update:
    """Start the search for any reply that a stored game is owed, or join the one under way."""
    if not game.computer_to_move:
        return Update(game)
    key = game.id, game.revision
    if key not in services.searches:
        services.searches[key] = asyncio.create_task(_reply(services, game, prompted=prompted))
        services.searches[key].add_done_callback(lambda _: services.searches.pop(key))
    thinking = services.searches[key]
    if prompted and mode_of(services, game).search_ms < _AT_ONCE_MS:
        await asyncio.wait([thinking], timeout=_AT_ONCE_MS / 1000)
    return Update(game, thinking)


async def await_reply(services: Services, game: Game) -> bool:
    """Wait for any reply that a game is owed. Return False if the searches are not ready."""
    _, thinking = await carry_on(services, game, prompted=services.workers.is_ready)
    if thinking and services.workers.is_ready:
        await asyncio.shield(thinking)
    return thinking is None or thinking.done()


async def resign(
    services: Services, game: Game, player_id: int, *, prompted: bool = True
) -> Update:
    resigned = game.forfeited(game.require_playing(player_id), Ending.RESIGNED, services.now())
    board = game.board_of(player_id) if prompted else None
    return Update(await commit(services, game, resigned, prompted=board))


async def abort(services: Services, game: Game) -> None:
    """End a game that cannot go on, unless it has just changed."""
    with suppress(OutOfDate):
        await commit(services, game, game.aborted(services.now()), prompted=None)


async def run_out_of_time(services: Services, game: Game, *, could_move: bool) -> Game | None:
    """Return the changed game, or None if a move got there first. No unseen turn is ever lost."""
    is_unfair = game.pings_players and (game.is_turn_unshown or not could_move)
    with suppress(OutOfDate):
        async with services.db.transaction() as sql:
            mode = mode_of(services, game)
            after = game.aborted(services.now()) if is_unfair else await mode.out_of_time(sql)
            await _store(services, sql, game, after, game.board)
        return replace(after, reading=None)
    return None


async def amend(sql: Transaction, game: G, **changes: Any) -> G:
    """Change fields such as an offer of a draw, which leave the revision and so every tap valid.

    The game must be as it is stored in this transaction.
    """
    amended = replace(game, **changes)
    await writing.update(sql, game, amended)
    return amended


async def set_clock(sql: Transaction, game: Game, clock: Clock | None) -> None:
    """Store a clock for the game's turn, unless that turn is over."""
    if clock:
        await writing.set_clock(sql, game, clock)


async def turn_clocks_back(sql: Transaction, now: datetime, by: timedelta) -> None:
    """Follow the machine's clock back. One that was set at a time that has come can only gain."""
    await writing.turn_clocks_back(sql, now, by)


async def set_aside(sql: Transaction, game_id: str) -> None:
    """End a game that cannot be read, keeping its row for the operator."""
    await writing.set_aside(sql, game_id)


async def erase_player(sql: Transaction, player_id: int) -> None:
    """Delete their games. A match stays for the opponent's sake, with their side made anonymous."""
    await writing.erase_player(sql, player_id)


async def erase_old_games(services: Services, player_id: int) -> None:
    """Do most of what `erase_player` does, a few games at a time, so that others' moves go on."""
    has_more = True
    while has_more:
        async with services.db.transaction() as sql:
            has_more = await writing.erase_player(sql, player_id, services.now() - _OLD)


async def erase_from_server(sql: Transaction, game_ids: Collection[str]) -> None:
    """Delete games whose server is being erased. A private one is its player's, and stays."""
    await writing.erase_from_server(sql, game_ids)


async def _store(
    services: Services, sql: Transaction, before: Game, after: Game, prompted: Board | None
) -> None:
    if not await writing.update(sql, before, after):
        raise OutOfDate(refusals.GAME_CHANGED)
    await board_jobs.show_all(sql, after, after.changed_at, prompted)
    if after.pings_players and after.turn_revision != before.turn_revision:
        owed = pings.ping_time(after, pings.turn_began(before))
        await board_jobs.ping(sql, after, after.changed_at, owed)
    if after.ending:
        await events.game_ended.tell(services, sql, after)
        await board_jobs.tidy_after(sql, after)


async def _require_able_to_reply(services: Services, moved: Game) -> None:
    """Refuse a move, before it is stored, if the computer's answer could be used elsewhere."""
    if moved.needs_engine:
        try:
            await gate.require_fair(services, moved, moved.people[0].id)
        except Refusal as refusal:
            raise Refusal(refusals.computer_must_wait, cause=refusal) from None


async def _reply(services: Services, game: Game, *, prompted: bool) -> None:
    replied = game
    while replied.computer_to_move:
        replied = await mode_of(services, replied).after_reply()
    with suppress(OutOfDate):  # The player resigned meanwhile.
        await commit(services, game, replied, prompted=game.board if prompted else None)
