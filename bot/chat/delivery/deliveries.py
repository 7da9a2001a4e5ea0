"""Does each kind of job that any game may have. Every one of them is safe to do twice."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.chat.delivery import boards, places, summaries, threads
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import NotYet, OutOfReach, Undelivered
from bot.game import bans, catching_up, clocks, games, round, showing, upgrade_copy
from bot.game.board_jobs import TIME_TO_SHOW
from bot.game.model.game import Game
from bot.game.model.jobs import GameJob
from bot.game.model.location import Board
from bot.game.services import Services
from bot.game.summaries import may_archive
from bot.storage.jobs import Job


async def _board(via: Messenger, job: Job) -> None:
    if not (found := await games.find_board(via.services, job.subject)):
        return
    game, board = found
    _, thinking = await round.carry_on(via.services, game, prompted=False)
    await _deliver_board(via, game, board, job)
    if thinking:
        if not via.services.workers.is_ready:
            raise NotYet
        await asyncio.shield(thinking)  # The reply is stored with a job of its own.


async def _ping(via: Messenger, job: Job) -> None:
    found = await games.find_board(via.services, job.subject)
    if not (found and found[0].turn_revision == job.revision):
        return
    game, board = found
    try:
        await _deliver_board(via, game, board, job)
    except Undelivered as error:
        if error.refused and board == game.board:
            await clocks.restart_unreachable(via.services, game)
        raise


async def _clock(via: Messenger, job: Job) -> None:
    services, watch = via.services, via.client.watch
    game = await clocks.past_its_deadline(services, job.subject)
    # A clock that a failed look has stopped must wait for a look that works.
    if game and game.clock and (game.clock.stopped_at is None or job.attempts > 1):
        # A private game has no place to lose, so one look serves every Daily of its server.
        is_known = game.is_private and watch.has_answered(game.board.server_id, game.clock.deadline)
        is_open = is_known or await watch.is_open(game.board)
        if changed := await clocks.end_on_time(services, game.id, is_place_open=is_open):
            if not changed.is_private:
                await round.await_reply(services, changed)
                with suppress(Undelivered):  # Its board has a job.
                    await boards.deliver(via.client, changed, game.board, in_doubt=False)
            return
    await clocks.look_at(services, job.subject)


async def _redraw(via: Messenger, job: Job) -> None:
    found = await games.find_board(via.services, job.subject)
    if found and not found[0].ending:
        with suppress(OutOfReach):  # The next tap there will show it.
            await boards.deliver(via.client, *found, in_doubt=job.attempts > 1)


async def _deliver_board(via: Messenger, game: Game, board: Board, job: Job) -> None:
    is_ping = job.kind == GameJob.PING
    # One that falls due later is for when the player's own interaction has failed to show it.
    is_second_try = not is_ping and via.services.now() - job.owed_from >= TIME_TO_SHOW
    in_doubt = is_second_try or job.attempts > 1
    try:
        await boards.deliver(via.client, game, board, in_doubt=in_doubt, only_to_ping=is_ping)
    except Undelivered as error:
        # Taps still work where the bot is shut out, and their tokens can make a turn's first ping.
        is_first_ping = is_ping and game.clock is not None and game.clock.warn_at is not None
        needs_token = board.is_token_only or (is_first_ping and error.lacks_permission)
        if not (error.refused and needs_token):
            raise
        if pause := await clocks.wait_for_a_player(via.services, game, job):
            raise NotYet(pause) from None  # The clock stays stopped meanwhile.


async def _summary(via: Messenger, job: Job) -> None:
    await summaries.show_game(via, job.subject)


async def _clear_away(via: Messenger, job: Job) -> None:
    if await showing.is_owed(via.services, job.subject):
        raise NotYet  # Or it would be posted again.
    if found := await games.find_board(via.services, job.subject):
        await places.of(via, *found, tapped=None).clear_away()


async def _archive(via: Messenger, job: Job) -> None:
    thread_id = int(job.subject)
    if await may_archive(via.services, job.server_id, thread_id):
        await threads.set_archived(via.client, thread_id, archived=True)


Delivery = Callable[[Messenger, Job], Awaitable[None]]


def without_discord(work: Callable[[Services, Job], Awaitable[None]]) -> Delivery:
    return lambda via, job: work(via.services, job)


DELIVERIES: dict[str, Delivery] = {
    GameJob.BOARD: _board,
    GameJob.PING: _ping,
    GameJob.CLOCK: _clock,
    GameJob.REDRAW: _redraw,
    GameJob.SUMMARY: _summary,
    GameJob.CLEAR_AWAY: _clear_away,
    GameJob.ARCHIVE: _archive,
    GameJob.CATCH_UP: without_discord(catching_up.go_on),
    GameJob.FORGET_OUTAGES: without_discord(catching_up.forget_old_outages),
    GameJob.BAN: without_discord(bans.end_games),
    GameJob.DELETE_COPY: without_discord(upgrade_copy.delete),
}
"""The features add their own."""
