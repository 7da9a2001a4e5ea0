"""A tournament's own messages: its live standings, and its podium."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.chat.delivery.calls import Code, Undelivered
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.summaries import edit_even_if_archived
from bot.chat.post import Post, taps_in
from bot.chat.posts import tournaments as posts
from bot.chat.taps import TurnStandings
from bot.model.notices import Notice
from bot.model.tournament import Stage, Tournament
from bot.play import tournaments


async def show_standings(via: Messenger, notice: Notice) -> None:
    async with via.client.lock(notice.subject):
        shown = await tournaments.view_to_show(via.services, notice.subject)
        tournament, post = shown.tournament, posts.standings(shown)
        async with _unless_channel_is_gone(via, tournament):
            if tournament.message_id and await _edit(via, tournament, tournament.message_id, post):
                return
            message_id = await _unrecorded_message(via, tournament)
            if message_id:
                await _edit(via, tournament, message_id, post)
            elif tournament.stage is Stage.OPEN:  # Nobody could join or leave without one.
                once = f"{tournament.id} {tournament.message_id}"
                message_id = await via.send(tournament.channel_id, post, once=once)
            if message_id:
                await tournaments.record_posting(via.services, tournament.id, message_id)


async def post_podium(via: Messenger, notice: Notice) -> None:
    shown = await tournaments.view(via.services, notice.subject)
    await via.send_once(shown.tournament.channel_id, posts.podium(shown), notice)


async def _edit(via: Messenger, tournament: Tournament, message_id: int, post: Post) -> bool:
    """False if the message has been deleted."""
    try:
        await edit_even_if_archived(via, tournament.channel_id, message_id, post)
    except Undelivered as error:
        if error.code == Code.UNKNOWN_MESSAGE:
            return False
        raise
    return True


async def _unrecorded_message(via: Messenger, tournament: Tournament) -> int | None:
    recent = await via.recent_messages(tournament.channel_id) or []
    marker = TurnStandings(tournament.id, 0)
    return next((message.id for message in recent if marker in taps_in(message)), None)


@asynccontextmanager
async def _unless_channel_is_gone(via: Messenger, tournament: Tournament) -> AsyncIterator[None]:
    """Then there is nowhere to play, and the tournament is cancelled."""
    try:
        yield
    except Undelivered as error:
        if error.code == Code.UNKNOWN_CHANNEL and tournament.stage is Stage.OPEN:
            await tournaments.cancel_in(via.services, tournament.server_id)
        raise
