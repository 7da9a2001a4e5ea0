"""Keeps a tournament's standings up to date, and posts its podium."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.chat.delivery import languages
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import Code, NotYet, Undelivered
from bot.chat.delivery.summaries import edit_even_if_archived
from bot.chat.post import Post, taps_in
from bot.features.tournaments import posts
from bot.features.tournaments.model.tournament import Stage, Tournament
from bot.features.tournaments.play import restores, tournaments
from bot.features.tournaments.taps import ShowFromCancellation, ShowFromPodium, TurnStandings
from bot.game.model.days import DAY, HOUR
from bot.language import speaking
from bot.storage.jobs import Job

_WITHOUT_PERMISSION = HOUR / 6


async def show_standings(via: Messenger, job: Job) -> None:
    if await restores.is_held(via.services, job.subject):
        return
    lock = via.client.lock(job.subject)
    if lock.locked():
        raise NotYet  # Each change has a job, and those that queued would fill the queue.
    async with lock:
        shown = await tournaments.view_to_show(via.services, job.subject)
        tournament = shown.tournament
        with speaking(await languages.of_server(via.services, tournament.server_id)):
            post = posts.standings(shown)
        async with _unless_channel_is_gone(via, tournament):
            if not await _edit(via, tournament, tournament.message_id, post):
                await _replace(via, tournament, post)


async def post_podium(via: Messenger, job: Job) -> None:
    shown = await tournaments.view(via.services, job.subject)
    with speaking(await languages.of_server(via.services, shown.tournament.server_id)):
        is_cancelled = shown.tournament.stage is Stage.CANCELLED
        closing = posts.cancellations(shown) if is_cancelled else [posts.podium(shown)]
    try:
        for post in closing:
            await via.send_once(shown.tournament.channel_id, post, job)
    except Undelivered as error:
        if error.lacks_permission and via.services.now() - job.owed_from < DAY:
            raise NotYet(_WITHOUT_PERMISSION) from None
        raise


async def look_for_its_end(via: Messenger, job: Job) -> None:
    tournament, lost = await tournaments.load(via.services, job.subject), via.services.lost_time
    assert lost
    channel_id = tournament.channel_id
    try:
        has_ended = await via.find_sent(
            channel_id, max(lost.since, tournament.ends_at), ShowFromPodium(tournament.id)
        ) or await via.find_sent(channel_id, lost.since, ShowFromCancellation(tournament.id, 0))
    except Undelivered as error:
        if not error.refused:
            raise
        has_ended = tournament.ends_at <= lost.until
    await (restores.close_quietly if has_ended else restores.resume)(via.services, tournament)


async def _edit(via: Messenger, tournament: Tournament, message_id: int | None, post: Post) -> bool:
    """Return False if the message is gone, or too old to be edited as often as it needs."""
    if message_id is None:
        return False
    try:
        await edit_even_if_archived(via, tournament.channel_id, message_id, post)
    except Undelivered as error:
        is_too_old = error.code == Code.TOO_MANY_OLD_EDITS and tournament.stage is Stage.OPEN
        if error.code == Code.UNKNOWN_MESSAGE or is_too_old:
            return False
        raise
    return True


async def _replace(via: Messenger, tournament: Tournament, post: Post) -> None:
    channel_id, old_id = tournament.channel_id, tournament.message_id
    marker = TurnStandings(tournament.id, 0)
    recent = await via.recent_messages(channel_id) or []
    # An earlier attempt may have posted one.
    message_id = next((m.id for m in recent if m.id != old_id and marker in taps_in(m)), None)
    if not await _edit(via, tournament, message_id, post):
        if tournament.stage is not Stage.OPEN:
            return  # Nobody needs to join or leave.
        message_id = await via.send(channel_id, post, once=f"{tournament.id} {old_id}")
    assert message_id
    await tournaments.record_posting(via.services, tournament.id, message_id)
    if old_id:
        with suppress(Undelivered):
            await via.delete(channel_id, old_id)


@asynccontextmanager
async def _unless_channel_is_gone(via: Messenger, tournament: Tournament) -> AsyncIterator[None]:
    """Then there is nowhere to play, and the tournament is cancelled."""
    try:
        yield
    except Undelivered as error:
        if error.code == Code.UNKNOWN_CHANNEL and tournament.stage is Stage.OPEN:
            await tournaments.cancel_in(via.services, tournament.server_id)
        raise
