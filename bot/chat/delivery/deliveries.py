"""What each kind of notice does. Every one of them is safe to do twice."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date

from bot.chat.delivery import boards, summaries, threads
from bot.chat.delivery.calls import Code, Undelivered
from bot.chat.delivery.messenger import Messenger
from bot.chat.post import Post
from bot.chat.posts import standings
from bot.model.game import Game
from bot.model.notices import About, Notice
from bot.play import announcements, clocks, games, settings
from bot.play.summaries import may_archive


class StillThinking(Exception):
    """The notice must stay while the computer's reply waits for the compiler."""


class AwaitingPlayer(Exception):
    """The notice must stay, and keep the clock stopped, until an interaction brings a token."""


async def _board(via: Messenger, notice: Notice) -> None:
    if not (game := await games.find(via.services, notice.subject)):
        return
    _, thinking = await games.carry_on(via.services, game, prompted=False)
    await _deliver_board(via, game, notice)
    if thinking:
        if not via.services.workers.is_ready:
            raise StillThinking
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
        if await clocks.waits_for_a_player(via.services, game, notice):
            raise AwaitingPlayer from None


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
    post = await services.workers.quick(lambda: standings.announcement(news))
    try:
        await _send_once(via, notice, news.channel_id, post)
    except Undelivered as error:
        if error.code == Code.UNKNOWN_CHANNEL:
            await settings.stop_announcing(services, notice.server_id)
        raise


async def _archive(via: Messenger, notice: Notice) -> None:
    thread_id = int(notice.subject)
    if await may_archive(via.services, notice.server_id, thread_id):
        await threads.set_archived(via.client, thread_id, archived=True)


async def _send_once(via: Messenger, notice: Notice, channel_id: int, post: Post) -> None:
    """The post's first button must be unique to it."""
    first_row = post.rows[0]
    assert isinstance(first_row, list)
    marker = first_row[0].tap
    is_retry = notice.attempts > 1
    if is_retry and await via.find_sent(channel_id, notice.created_at, marker):
        return
    await via.send(channel_id, post, once=str(marker))


DELIVERIES: dict[About, Callable[[Messenger, Notice], Awaitable[None]]] = {
    About.BOARD: _board,
    About.REMINDER: _reminder,
    About.TIME_UP: _time_up,
    About.SUMMARY: _summary,
    About.CHALLENGE: _challenge,
    About.ANNOUNCEMENT: _announcement,
    About.ARCHIVE: _archive,
}
