"""Nobody loses on time unless they could have moved.

Whatever keeps a player from moving stops their game's clock, from when they last could. It starts
again once nothing does. Only a running clock runs out, and only after a last look at Discord.
"""

import logging
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from bot.model.clock import Clock
from bot.model.errors import UnreadableGameError
from bot.model.game import Game
from bot.model.notices import About, Notice
from bot.model.refusals import OutOfDate
from bot.play import changes
from bot.play.services import Services
from bot.store import clocks, games, notices
from bot.store.clocks import StoppedGame
from bot.store.database import Transaction

log = logging.getLogger(__name__)

_NOTICEABLE_SHARE = 1 / 24
_ALWAYS_NOTICEABLE = timedelta(minutes=30)
"""A board may show a deadline that is a little early. Mending every one would take many calls."""
_TRIES_WHILE_WAITING = 7


async def restart_freed(services: Services, sql: Transaction, now: datetime) -> None:
    """A player who must be called back keeps a stopped clock until that is done."""
    freed = await clocks.free_to_restart(sql, services.outages.current, now)
    for game in freed:
        if game.calls_players and game.clock.seemed_to_run_out(now):
            await notices.add(
                sql, About.REMINDER, game.server_id, game.id, now, revision=game.turn_revision
            )
        else:
            await _restart(sql, game, game.clock, now)
    if freed:
        log.info("Giving %d games back the time that they were stopped for", len(freed))


def as_restarted(game: Game, now: datetime) -> Game:
    """The game with the deadline that it will have if its player can act from `now`."""
    return replace(game, clock=game.clock and game.clock.restarted(now, game.allowance))


async def restart_unreachable(services: Services, game: Game) -> None:
    """For a player whom Discord will not let the bot ping."""
    if game.clock and game.clock.stopped_at:
        async with services.db.transaction() as sql:
            await _restart(sql, game, game.clock, services.now())


async def wait_for_a_player(services: Services, game: Game, notice: Notice) -> timedelta | None:
    """For when only a tap can show a game. How long until the next try, if its turn is untold."""
    if not (game.turn and await _is_turn_untold(services, game)):
        return None
    pause = game.longest_wait / _TRIES_WHILE_WAITING
    # By tries as well as by age, so that time in which the bot was down does not count.
    if min(notice.attempts * pause, services.now() - notice.created_at) < game.longest_wait:
        return pause
    with suppress(OutOfDate):
        await changes.commit(services, game, game.aborted(services.now()), prompted=False)
    return None


async def past_its_deadline(services: Services, game_id: str) -> Game | None:
    """The game if so, even if its clock has been stopped since."""
    try:
        game = await games.get(services.db.reader, game_id)
    except UnreadableGameError as error:
        log.error("Setting aside an unreadable %s", error)
        async with services.db.transaction() as sql:
            await clocks.set_aside(sql, game_id)
        return None
    return game if game and game.clock and game.clock.deadline <= services.now() else None


async def end_on_time(services: Services, game_id: str, *, is_place_open: bool) -> Game | None:
    """The game, if that ended it. A match that its player had no board for is aborted, not lost."""
    game, now = await past_its_deadline(services, game_id), services.now()
    if game is None or (game.clock and game.clock.stopped_at):
        return None
    if services.outages.refused:  # One may have been its move, and the sweep will stop its clock.
        return None
    if await _is_turn_untold(services, game):
        async with services.db.transaction() as sql:
            await clocks.stop_game(sql, game.id, game.changed_at, now)
        return None
    ended = game.out_of_time(now)
    if game.calls_players and (game.is_turn_unshown or not is_place_open):
        ended = game.aborted(now)
    try:
        await changes.commit(services, game, ended)
    except OutOfDate:  # The move got there first.
        return None
    return ended


async def _is_turn_untold(services: Services, game: Game) -> bool:
    """Whether its board or its ping is still to be delivered."""
    sql = services.db.reader
    if game.is_turn_unshown and await notices.exists(sql, About.BOARD, game.id):
        return True
    return await notices.is_owed(sql, About.REMINDER, game.id, game.turn_revision, services.now())


async def _restart(
    sql: Transaction, game: Game | StoppedGame, stopped: Clock, now: datetime
) -> None:
    clock = stopped.restarted(now, game.allowance)
    await clocks.start(sql, game.id, game.turn_revision, clock)
    noticeable = min(game.allowance.whole * _NOTICEABLE_SHARE, _ALWAYS_NOTICEABLE)
    if game.calls_players and abs(clock.deadline - stopped.deadline) > noticeable:
        await notices.add(sql, About.BOARD, game.server_id, game.id, now, revision=game.revision)
