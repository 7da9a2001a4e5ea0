"""Keeps a tournament's own message up to date, and brings it down to call the entrants."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bot.chat.delivery import languages
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import Code, NotYet, Undelivered
from bot.chat.delivery.summaries import edit_even_if_archived
from bot.chat.post import Post, taps_in
from bot.features.tournaments.model.tournament import Tournament
from bot.features.tournaments.model.view import TournamentView
from bot.features.tournaments.play import restores, scheduling, views
from bot.features.tournaments.posts import news, standings
from bot.features.tournaments.taps import (
    ShowFromCall,
    TurnStandings,
)
from bot.language import speaking
from bot.storage.jobs import Job


async def show_standings(via: Messenger, job: Job) -> None:
    if await restores.is_held(via.services, job.subject):
        return
    lock = via.client.lock(job.subject)
    if lock.locked():
        raise NotYet  # Each change has a job, and those that queued would fill the queue.
    async with lock:
        shown = await views.view_to_show(via.services, job.subject)
        tournament = shown.tournament
        with speaking(await languages.of_server(via.services, tournament.server_id)):
            post = await via.draw(standings.message(shown))
            async with _unless_channel_is_gone(via, tournament):
                await _show(via, shown, post)


async def _show(via: Messenger, shown: TournamentView, post: Post) -> None:
    tournament = shown.tournament
    message_id = old_id = tournament.message_id
    if tournament.is_call_due(shown.now):
        message_id = await _call(via, shown, post)
    elif not await _edit(via, tournament, old_id, post):
        message_id = await _post_anew(via, tournament, post)
    if old_id and message_id not in (None, old_id):
        with suppress(Undelivered):
            await via.delete(tournament.channel_id, old_id)
    if message_id:
        await views.record_showing(via.services, shown, message_id)


async def _call(via: Messenger, shown: TournamentView, post: Post) -> int | None:
    tournament = shown.tournament
    assert tournament.call_at
    pings = [player.id for part in news.to_be_called(shown)[:1] for player in part]
    message_id = await _post_anew(via, tournament, replace(post, pings=pings))
    for part, further in enumerate(news.further_calls(shown), 1):
        marker = ShowFromCall(tournament.id, part)
        if not await via.find_sent(tournament.channel_id, tournament.call_at, marker):
            await via.send(tournament.channel_id, further, once=str(marker))
    return message_id


async def _edit(via: Messenger, tournament: Tournament, message_id: int | None, post: Post) -> bool:
    """Return False if the message is gone, or too old to be edited as often as it needs."""
    if message_id is None:
        return False
    try:
        await edit_even_if_archived(via, tournament.channel_id, message_id, post)
    except Undelivered as error:
        is_too_old = error.code == Code.TOO_MANY_OLD_EDITS and tournament.is_open
        if error.code == Code.UNKNOWN_MESSAGE or is_too_old:
            return False
        raise
    return True


async def _post_anew(via: Messenger, tournament: Tournament, post: Post) -> int | None:
    """Return None if it is over, when nobody needs to join or leave."""
    channel_id, old_id = tournament.channel_id, tournament.message_id or 0
    marker = TurnStandings(tournament.id, 0)
    recent = await via.recent_messages(channel_id) or []
    # An earlier attempt may have posted one.
    message_id = next((m.id for m in recent if m.id > old_id and marker in taps_in(m)), None)
    if await _edit(via, tournament, message_id, post):
        return message_id
    if not tournament.is_open:
        return None
    return await via.send(channel_id, post, once=f"{tournament.id} {old_id}")


@asynccontextmanager
async def _unless_channel_is_gone(via: Messenger, tournament: Tournament) -> AsyncIterator[None]:
    """Then there is nowhere to play, and the tournament is cancelled."""
    try:
        yield
    except Undelivered as error:
        if error.code == Code.UNKNOWN_CHANNEL and tournament.is_open:
            await scheduling.cancel(via.services, tournament.id)
        raise
