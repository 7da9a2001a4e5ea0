"""What each kind of notice does. Every one of them is safe to do twice."""

from collections.abc import Awaitable, Callable
from datetime import date

from bot.chat.delivery import boards, summaries, threads
from bot.chat.delivery.calls import Code, Undelivered
from bot.chat.delivery.messenger import Messenger
from bot.chat.post import Button, Post, tap, taps_in
from bot.chat.posts import standings, words
from bot.play import announcements, changes, settings
from bot.store import challenges, games, notices
from bot.store.notices import About, Notice

_GAMES_CHECKED_IN_A_THREAD = 20


async def _board(via: Messenger, notice: Notice) -> None:
    if game := await games.get(via.club.db.reader, notice.subject):
        await boards.advance(via, game)


async def _summary(via: Messenger, notice: Notice) -> None:
    await summaries.show_game(via, notice.subject)


async def _challenge(via: Messenger, notice: Notice) -> None:
    await summaries.show_challenge(via, notice.subject)


async def _reminder(via: Messenger, notice: Notice) -> None:
    game = await games.get(via.club.db.reader, notice.subject)
    if not (game and game.turn and game.deadline and game.turn_revision == notice.revision):
        return
    player = game.player(game.turn)
    assert player
    text = (
        f"{words.mention(player)}, it's your move against {words.opponent(game, game.turn)}. "
        f"Time runs out {words.countdown(game.deadline)}."
    )
    button = Button("Show board", tap("reminded", game.id, int(notice.created_at.timestamp())))
    await _send_once(via, notice, game.place.channel_id, Post(text, None, [[button]], [player.id]))


async def _archive(via: Messenger, notice: Notice) -> None:
    club, thread_id = via.club, int(notice.subject)
    now = club.now()
    played = await games.latest_in(club.db.reader, thread_id, _GAMES_CHECKED_IN_A_THREAD)
    is_over = all(game.ending and game.changed_at + changes.ARCHIVE_DELAY <= now for game in played)
    if is_over and not await challenges.is_any_pending_in(club.db.reader, thread_id):
        await threads.archive(via.client, thread_id)
    elif is_over or not played[0].place.has_thread:
        # Only the end of one of the thread's own games would ask for this again.
        async with club.db.transaction() as sql:
            await notices.add(sql, About.ARCHIVE, thread_id, now, delay=changes.ARCHIVE_DELAY)


async def _announcement(via: Messenger, notice: Notice) -> None:
    club, server_id = via.club, int(notice.subject)
    news = await announcements.prepare(club, server_id, date.fromordinal(notice.revision))
    if news is None:
        return
    post = await club.workers.quick(lambda: standings.announcement(news))
    try:
        await _send_once(via, notice, news.channel_id, post)
    except Undelivered as error:
        if error.code == Code.UNKNOWN_CHANNEL:
            await settings.stop_announcing(club, server_id)
        raise


async def _send_once(via: Messenger, notice: Notice, channel_id: int, post: Post) -> None:
    """The post's first button must be unique to it."""
    first_row = post.rows[0]
    assert isinstance(first_row, list)
    marker = first_row[0].tap
    is_retry = notice.attempts > 1
    if is_retry and await via.find_sent(
        channel_id, notice.created_at, lambda m: marker in taps_in(m)
    ):
        return
    await via.send(channel_id, post)


DELIVERIES: dict[About, Callable[[Messenger, Notice], Awaitable[None]]] = {
    About.BOARD: _board,
    About.SUMMARY: _summary,
    About.CHALLENGE: _challenge,
    About.REMINDER: _reminder,
    About.ARCHIVE: _archive,
    About.ANNOUNCEMENT: _announcement,
}
