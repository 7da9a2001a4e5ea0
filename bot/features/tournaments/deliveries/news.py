"""Posts a tournament's start, its pauses and its podium, each once."""

from bot.chat.delivery import languages
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import NotYet, Undelivered
from bot.chat.post import Post
from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.model.tournament import Stage
from bot.features.tournaments.model.view import TournamentView
from bot.features.tournaments.play import restores, views
from bot.features.tournaments.posts import news
from bot.features.tournaments.taps import ShowFromCancellation, ShowFromPodium
from bot.game import games
from bot.game.model.days import DAY, HOUR
from bot.language import speaking
from bot.storage.jobs import Job

_WITHOUT_PERMISSION = HOUR / 6


async def post_start(via: Messenger, job: Job) -> None:
    shown = await views.view(via.services, job.subject)
    if shown.tournament.is_open and shown.now < shown.tournament.ends_at:
        with speaking(await languages.of_server(via.services, job.server_id)):
            post = news.start(shown)
        await via.send_once(shown.tournament.channel_id, post, job)


async def tell_no_show(via: Messenger, job: Job) -> None:
    if not isinstance(game := await games.find(via.services, job.subject), Pairing):
        return
    shown = await views.view(via.services, game.tournament_id)
    with speaking(await languages.of_server(via.services, job.server_id)):
        post = news.no_show(shown, game)
    if post:
        await via.send_once(shown.tournament.channel_id, post, job)


async def post_podium(via: Messenger, job: Job) -> None:
    shown = await views.view(via.services, job.subject)
    with speaking(await languages.of_server(via.services, job.server_id)):
        is_cancelled = shown.tournament.stage is Stage.CANCELLED
        closing = news.cancellations(shown) if is_cancelled else [await _podium(via, shown)]
    try:
        for post in closing:
            await via.send_once(shown.tournament.channel_id, post, job)
    except Undelivered as error:
        if error.lacks_permission and via.services.now() - job.owed_from < DAY:
            raise NotYet(_WITHOUT_PERMISSION) from None
        raise


async def look_for_its_end(via: Messenger, job: Job) -> None:
    tournament, lost = await views.load(via.services, job.subject), via.services.lost_time
    assert lost
    channel_id, was_cancelled = tournament.channel_id, False
    soonest_end = tournament.starts_at if tournament.is_league else tournament.ends_at
    try:
        podium, cancellation = ShowFromPodium(tournament.id), ShowFromCancellation(tournament.id, 0)
        has_finished = bool(await via.find_sent(channel_id, max(lost.since, soonest_end), podium))
        was_cancelled = bool(await via.find_sent(channel_id, lost.since, cancellation))
    except Undelivered as error:
        if not error.refused:
            raise
        has_finished = tournament.ends_at <= lost.until
    if has_finished or was_cancelled:
        await restores.close_quietly(via.services, tournament, was_cancelled=was_cancelled)
    else:
        await restores.resume(via.services, tournament)


async def _podium(via: Messenger, shown: TournamentView) -> Post:
    sketch = news.podium(shown, await views.winners_last_win(via.services, shown))
    async with via.services.study_turn:  # Each replay takes a process, so they go one at a time.
        return await sketch.drawn(via.services.workers.slow)
