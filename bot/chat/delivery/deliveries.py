"""What each kind of notice does. Every one of them is safe to do twice."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date

from bot.chat.delivery import boards, languages, roles, summaries, threads, tournaments
from bot.chat.delivery.calls import Code, NotYet, Undelivered, call
from bot.chat.delivery.messenger import Messenger
from bot.chat.posts import standings
from bot.model.game import Game
from bot.model.notices import About, Notice
from bot.play import announcements, clocks, games, pairings, reminders, settings
from bot.play.summaries import may_archive
from bot.text.language import speaking


async def _board(via: Messenger, notice: Notice) -> None:
    if not (game := await games.find(via.services, notice.subject)):
        return
    _, thinking = await games.carry_on(via.services, game, prompted=False)
    await _deliver_board(via, game, notice)
    if thinking:
        if not via.services.workers.is_ready:
            raise NotYet
        await asyncio.shield(thinking)  # The reply is stored with a notice of its own.


async def _reminder(via: Messenger, notice: Notice) -> None:
    game = await games.find(via.services, notice.subject)
    if not (game and game.turn_revision == notice.revision):
        return
    try:
        await _deliver_board(via, game, notice)
    except Undelivered as error:
        if error.refused:
            await clocks.restart_unreachable(via.services, game)
        raise


async def _time_up(via: Messenger, notice: Notice) -> None:
    if not (game := await clocks.past_its_deadline(via.services, notice.subject)):
        return
    is_open = await via.client.reach.is_open(game.server_id, game.location)
    ended = await clocks.end_on_time(via.services, game.id, is_place_open=is_open)
    if ended and not ended.needs_interaction:
        with suppress(Undelivered):  # Its board has a notice.
            await boards.deliver(via.client, ended, in_doubt=False)


async def _deliver_board(via: Messenger, game: Game, notice: Notice) -> None:
    is_call = notice.about is About.REMINDER
    in_doubt = not is_call or notice.attempts > 1
    try:
        await boards.deliver(via.client, game, in_doubt=in_doubt, only_to_call=is_call)
    except Undelivered as error:
        # Taps still work where the bot is shut out, and their tokens can make a turn's first call.
        is_first_call = is_call and game.clock is not None and game.clock.remind_at is not None
        needs_token = game.location.is_token_only or (is_first_call and error.lacks_permission)
        if not (error.refused and needs_token):
            raise
        if pause := await clocks.wait_for_a_player(via.services, game, notice):
            raise NotYet(pause) from None  # The clock stays stopped meanwhile.


async def _summary(via: Messenger, notice: Notice) -> None:
    await summaries.show_game(via, notice.subject)


async def _challenge(via: Messenger, notice: Notice) -> None:
    await summaries.show_challenge(via, notice.subject)


async def _announcement(via: Messenger, notice: Notice) -> None:
    services = via.services
    news = await announcements.prepare(
        services, notice.server_id, date.fromordinal(notice.revision)
    )
    if news is None:
        return
    if news.has_unfinished and notice.attempts == 1:
        raise NotYet  # At 01:00, yesterday's last attempts are being closed at this very moment.
    with speaking(await languages.of_server(services, notice.server_id)):
        post = await services.workers.quick(lambda: standings.announcement(news))
    try:
        await via.send_once(news.channel_id, post, notice)
    except Undelivered as error:
        if error.code == Code.UNKNOWN_CHANNEL:
            await settings.stop_announcing(services, notice.server_id)
        raise
    await announcements.record_sent(services, notice.server_id, news)


async def _daily_reminder(via: Messenger, notice: Notice) -> None:
    day = date.fromordinal(notice.revision)
    if not (due := await reminders.prepare(via.services, notice.subject, day)):
        return
    with speaking(await languages.of_member(via.services, due.wish.player_id)):
        post = standings.daily_reminder(due)
    try:
        channel = await call(via.client.http.start_private_message(due.wish.player_id))
        await via.send_once(int(channel["id"]), post, notice)
    except Undelivered as error:
        if error.code in (Code.DMS_CLOSED, Code.NO_SHARED_SERVER):
            await reminders.stop(via.services, due.wish.player_id)
        raise


async def _pairing(via: Messenger, notice: Notice) -> None:
    await pairings.advance(via.services, notice.subject)


async def _archive(via: Messenger, notice: Notice) -> None:
    thread_id = int(notice.subject)
    if await may_archive(via.services, notice.server_id, thread_id):
        await threads.set_archived(via.client, thread_id, archived=True)


DELIVERIES: dict[About, Callable[[Messenger, Notice], Awaitable[None]]] = {
    About.BOARD: _board,
    About.REMINDER: _reminder,
    About.TIME_UP: _time_up,
    About.PAIRING: _pairing,
    About.STANDINGS: tournaments.show_standings,
    About.PODIUM: tournaments.post_podium,
    About.SUMMARY: _summary,
    About.CHALLENGE: _challenge,
    About.ANNOUNCEMENT: _announcement,
    About.CROWNING: roles.crown,
    About.DAILY_REMINDER: _daily_reminder,
    About.ARCHIVE: _archive,
}
