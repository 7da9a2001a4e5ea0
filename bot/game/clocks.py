"""Nobody loses on time unless they could have moved.

An outage touches no game. What a game is owed is worked out whenever it is read, and stored when
its clock's job next runs. Only a running clock runs out, and only after a last look at Discord.
"""

import logging
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from bot.game import board_jobs, round
from bot.game.games import find
from bot.game.model.clock import Clock
from bot.game.model.game import Game, UnreadableGameError, split_key
from bot.game.model.jobs import TELLING_OF_A_TURN, GameJob, catching_up_lane
from bot.game.model.location import Board
from bot.game.services import Services
from bot.game.store import clocks
from bot.game.store import games as stored_games
from bot.storage import jobs
from bot.storage.database import Reader, Transaction
from bot.storage.jobs import Job

log = logging.getLogger(__name__)

_TRIES_WHILE_WAITING = 7
_WHILE_STOPPED = timedelta(minutes=30)
"""Whatever a stopped clock waits for asks for a look once it is done. This is a safety net."""


async def attend(services: Services, sql: Transaction, game_id: str) -> None:
    """Bring a game's stored clock up to date, enqueue what is due, and set when to look again."""
    stored, now = await _read(sql, game_id), services.now()
    if stored is None or stored.clock is None:
        return
    game = stored.after_outages(services.outages)
    clock, allowance = game.clock, game.allowance
    assert clock
    if services.outages.is_out(game.board.server_id):
        await clocks.look_at(sql, game, now)  # The job waits for the outage to end.
        return
    if clock.stopped_at and not await _may_restart(sql, game, clock, now):
        await round.set_clock(sql, game, clock)
        await clocks.look_at(sql, game, now + _WHILE_STOPPED)
        return
    clock = clock.restarted(now, allowance)
    if clock.warn_at and clock.warn_at <= now:
        await board_jobs.enqueue(sql, GameJob.PING, game, game.board, now, lane=game.lane)
        clock = replace(clock, warn_at=None)
    elif game.shows_countdown and allowance.is_noticeable(clock.deadline - stored.clock.deadline):
        lane = catching_up_lane(allowance)
        for board in game.boards:
            await board_jobs.enqueue(sql, GameJob.REDRAW, game, board, now, lane=lane)
    await round.set_clock(sql, game, clock)


async def look_at(services: Services, game_id: str) -> None:
    async with services.db.transaction() as sql:
        await attend(services, sql, game_id)


async def stop(services: Services, sql: Transaction, subject: str, since: datetime) -> None:
    """Stop one game's clock, because its last look or its mover's board is failing."""
    game_id, _ = split_key(subject)
    game = await _read(sql, game_id)
    if game and game.clock and subject in (game.id, game.key_of(game.board)):
        clock = game.after_outages(services.outages).clock or game.clock
        await round.set_clock(sql, game, clock.stopped(min(since, clock.deadline)))


def as_restarted(game: Game, now: datetime) -> Game:
    """Return the game with the deadline that it will have if its player can act from `now`."""
    return replace(game, clock=game.clock and game.clock.restarted(now, game.allowance))


async def restart_unreachable(services: Services, game: Game) -> None:
    """Start the clock of a player whom Discord will not let the bot ping."""
    if game.clock and game.clock.stopped_at:
        async with services.db.transaction() as sql:
            await round.set_clock(sql, game, game.clock.restarted(services.now(), game.allowance))


async def is_ping_owed(services: Services, game: Game, board: Board) -> bool:
    return game.pings_players and await jobs.is_owed(
        services.db.reader, [GameJob.PING], game.key_of(board), services.now(), game.turn_revision
    )


async def wait_for_a_player(services: Services, game: Game, job: Job) -> timedelta | None:
    """Return how long until the next try, if only a tap can tell a player of their turn."""
    if not (game.turn and await _is_turn_untold(services, game)):
        return None
    pause = game.longest_wait / _TRIES_WHILE_WAITING
    # By tries as well as by age, so that time in which the bot was down does not count.
    if min(job.attempts * pause, services.now() - job.owed_from) < game.longest_wait:
        return pause
    await round.abort(services, game)
    return None


async def past_its_deadline(services: Services, game_id: str) -> Game | None:
    """Return the game if its deadline has passed, even if its clock has been stopped since."""
    try:
        game = await find(services, game_id)
    except UnreadableGameError as error:
        log.error("Setting aside an unreadable %s", error)
        async with services.db.transaction() as sql:
            await round.set_aside(sql, game_id)
        return None
    return game if game and game.clock and game.clock.deadline <= services.now() else None


async def end_on_time(services: Services, game_id: str, *, is_place_open: bool) -> Game | None:
    """Return the game if this changed it. A match with no board for its turn is aborted."""
    game, now = await past_its_deadline(services, game_id), services.now()
    if not (game and game.clock and game.clock.has_run_out(now)):
        return None
    if await _is_turn_untold(services, game):
        async with services.db.transaction() as sql:
            await round.set_clock(sql, game, game.clock.stopped(min(game.changed_at, now)))
        return None
    return await round.run_out_of_time(services, game, could_move=is_place_open)


async def _may_restart(sql: Transaction, game: Game, stopped: Clock, now: datetime) -> bool:
    """A player who must be pinged back keeps a stopped clock until that is done."""
    if await jobs.is_owed(sql, TELLING_OF_A_TURN, game.key_of(game.board), now):
        return False
    if game.pings_players and stopped.seemed_to_run_out(now):
        lane = catching_up_lane(game.allowance)
        await board_jobs.enqueue(sql, GameJob.PING, game, game.board, now, lane=lane)
        return False
    return True


async def _is_turn_untold(services: Services, game: Game) -> bool:
    """Tell whether its board or its ping is still to be delivered."""
    if not game.pings_players:
        return False
    key = game.key_of(game.board)
    if game.is_turn_unshown and await jobs.exists(services.db.reader, GameJob.BOARD, key):
        return True
    return await is_ping_owed(services, game, game.board)


async def _read(sql: Reader, game_id: str) -> Game | None:
    """One damaged game must not fail the work on others. Its clock's job sets it aside."""
    with suppress(UnreadableGameError):
        return await stored_games.get(sql, game_id)
    return None
