"""What each kind of job does. Every one of them is safe to do twice."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date

from bot.chat.delivery import boards, languages, roles, summaries, threads, tournaments
from bot.chat.delivery.calls import Code, NotYet, OutOfReach, Undelivered, call
from bot.chat.delivery.messenger import Messenger
from bot.chat.posts import standings
from bot.model.game import Game
from bot.model.jobs import Job, JobKind
from bot.model.location import Board
from bot.play import (
    announcements,
    catching_up,
    challenges,
    champions,
    clocks,
    games,
    pairings,
    privacy,
    reminders,
    round,
    settings,
)
from bot.play.summaries import may_archive
from bot.text.language import speaking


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
    services, reach = via.services, via.client.reach
    game = await clocks.past_its_deadline(services, job.subject)
    # A clock that a failed look has stopped must wait for a look that works.
    if game and game.clock and (game.clock.stopped_at is None or job.attempts > 1):
        # A private game has no place to lose, so one look serves every Daily of its server.
        is_known = game.is_private and reach.has_answered(game.board.server_id, game.clock.deadline)
        is_open = is_known or await reach.is_open(game.board)
        if ended := await clocks.end_on_time(services, game.id, is_place_open=is_open):
            if not ended.is_private:
                with suppress(Undelivered):  # Its board has a job.
                    await boards.deliver(via.client, ended, game.board, in_doubt=False)
            return
    await clocks.look_at(services, job.subject)


async def _redraw(via: Messenger, job: Job) -> None:
    found = await games.find_board(via.services, job.subject)
    if found and not found[0].ending:
        with suppress(OutOfReach):  # The next tap there will show it.
            await boards.deliver(via.client, *found, in_doubt=job.attempts > 1)


async def _deliver_board(via: Messenger, game: Game, board: Board, job: Job) -> None:
    is_ping = job.kind is JobKind.PING
    in_doubt = not is_ping or job.attempts > 1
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


async def _challenge(via: Messenger, job: Job) -> None:
    await summaries.show_challenge(via, job.subject)


async def _announcement(via: Messenger, job: Job) -> None:
    services = via.services
    news = await announcements.prepare(services, job.server_id, date.fromordinal(job.revision))
    if news is None:
        return
    if news.has_unfinished and job.attempts == 1:
        raise NotYet  # At 01:00, yesterday's last attempts are being closed at this very moment.
    with speaking(await languages.of_server(services, job.server_id)):
        post = await services.workers.quick(lambda: standings.announcement(news))
    try:
        await via.send_once(news.channel_id, post, job)
    except Undelivered as error:
        if error.code == Code.UNKNOWN_CHANNEL:
            await settings.stop_announcing(services, job.server_id)
        raise
    await announcements.record_sent(services, job.server_id, news)


async def _daily_reminder(via: Messenger, job: Job) -> None:
    day = date.fromordinal(job.revision)
    if not (due := await reminders.prepare(via.services, job.subject, day)):
        return
    with speaking(await languages.of_member(via.services, due.wish.player_id)):
        post = standings.daily_reminder(due)
    try:
        channel = await call(via.client.http.start_private_message(due.wish.player_id))
        await via.send_once(int(channel["id"]), post, job)
    except Undelivered as error:
        if error.code in (Code.DMS_CLOSED, Code.NO_SHARED_SERVER):
            await reminders.stop(via.services, due.wish.player_id)
        raise


async def _pairing(via: Messenger, job: Job) -> None:
    await pairings.advance(via.services, job.subject)


async def _archive(via: Messenger, job: Job) -> None:
    thread_id = int(job.subject)
    if await may_archive(via.services, job.server_id, thread_id):
        await threads.set_archived(via.client, thread_id, archived=True)


DELIVERIES: dict[JobKind, Callable[[Messenger, Job], Awaitable[None]]] = {
    JobKind.BOARD: _board,
    JobKind.PING: _ping,
    JobKind.CLOCK: _clock,
    JobKind.REDRAW: _redraw,
    JobKind.PAIRING: _pairing,
    JobKind.STANDINGS: tournaments.show_standings,
    JobKind.PODIUM: tournaments.post_podium,
    JobKind.SUMMARY: _summary,
    JobKind.CHALLENGE: _challenge,
    JobKind.ANNOUNCEMENT: _announcement,
    JobKind.CROWNING: roles.crown,
    JobKind.DAILY_REMINDER: _daily_reminder,
    JobKind.ARCHIVE: _archive,
    JobKind.CATCH_UP: lambda via, job: catching_up.go_on(via.services, job),
    JobKind.CHALLENGE_EXPIRY: lambda via, job: challenges.expire(via.services, job),
    JobKind.MORNING: lambda via, job: announcements.begin_morning(via.services, job),
    JobKind.NEW_WEEK: lambda via, job: champions.begin_week(via.services, job),
    JobKind.EVENING: lambda via, job: reminders.begin_evening(via.services, job),
    JobKind.FORGET_OUTAGES: lambda via, _: catching_up.forget_old_outages(via.services),
    JobKind.FORGET_ATTEMPTS: lambda via, _: privacy.forget_attempts(via.services),
    JobKind.SCRUB: lambda via, _: privacy.scrub(via.services),
}
