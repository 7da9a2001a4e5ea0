"""What each kind of notice does. Every one of them is safe to do twice."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date

from bot.chat.delivery import boards, summaries, threads
from bot.chat.delivery.calls import Code, Undelivered
from bot.chat.delivery.messenger import Messenger
from bot.chat.post import Post
from bot.chat.posts import standings
from bot.chat.posts.board import reminder
from bot.model.notices import About, Notice
from bot.play import announcements, clocks, games, settings
from bot.play.summaries import may_archive


class StillThinking(Exception):
    """The notice must stay while the computer's reply waits for the compiler."""


async def _board(via: Messenger, notice: Notice) -> None:
    if not (game := await games.find(via.services, notice.subject)):
        return
    _, thinking = await games.carry_on(via.services, game, prompted=False)
    await boards.deliver(via.client, game)
    if thinking:
        if not via.services.workers.is_ready:
            raise StillThinking
        await asyncio.shield(thinking)  # The reply is stored with a notice of its own.


async def _reminder(via: Messenger, notice: Notice) -> None:
    services = via.services
    async with via.client.lock(notice.subject):
        game, now = await games.find(services, notice.subject), services.now()
        if not (game and game.turn and game.turn_revision == notice.revision):
            return
        try:
            if not game.is_turn_unshown:  # If it is, its board will ping them, and must come first.
                post = reminder(clocks.as_restarted(game, now), notice.created_at)
                await _send_once(via, notice, game.location.channel_id, post)
        except Undelivered as error:
            if error.refused:
                await clocks.restart_reminded(services, game, now)
            raise
        await clocks.restart_reminded(services, game, now)


async def _time_up(via: Messenger, notice: Notice) -> None:
    if game := await clocks.past_its_deadline(via.services, notice.subject):
        is_open = await via.client.reach.is_open(game.server_id, game.location.channel_id)
        await clocks.end_on_time(via.services, game.id, is_place_open=is_open)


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
