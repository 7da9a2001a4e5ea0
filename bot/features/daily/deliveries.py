"""Sends the Daily's announcement and its reminder, and has its par worked out."""

from dataclasses import replace
from datetime import date

from bot.chat.delivery import languages
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import Code, NotYet, Undelivered, request
from bot.features.daily import posts
from bot.features.daily.play import announcements, opponent, reminders
from bot.game import servers
from bot.game.events import Event
from bot.language import speaking
from bot.language.markup import lines
from bot.storage.jobs import Job

announcing = Event[[Messenger, int, int], str]()
"""That server is being told of its day in that channel. Each listener may add lines."""


async def announce(via: Messenger, job: Job) -> None:
    services = via.services
    news = await announcements.prepare(services, job.server_id, date.fromordinal(job.revision))
    if news is None:
        return
    if news.has_unfinished and job.attempts == 1:
        raise NotYet  # At 01:00, yesterday's last attempts are being closed at this very moment.
    with speaking(await languages.of_server(services, job.server_id)):
        also = await announcing.tell(via, job.server_id, news.channel_id)
        post = await via.draw(posts.announcement(news, lines(*also)))
    post = replace(post, role_pings=[news.role_id] if news.role_id else [])
    try:
        await via.send_once(news.channel_id, post, job)
    except Undelivered as error:
        if error.code == Code.UNKNOWN_CHANNEL:
            await servers.change(services, job.server_id, announce_channel_id=None)
        raise
    await announcements.record_sent(services, job.server_id, news)


async def remind(via: Messenger, job: Job) -> None:
    day = date.fromordinal(job.revision)
    if not (due := await reminders.prepare(via.services, job.subject, day)):
        return
    with speaking(await languages.of_member(via.services, due.wish.player_id)):
        post = posts.daily_reminder(due)
    try:
        channel = await request(via.client.http.start_private_message(due.wish.player_id))
        await via.send_once(int(channel["id"]), post, job)
    except Undelivered as error:
        if error.code in (Code.DMS_CLOSED, Code.NO_SHARED_SERVER):
            await reminders.stop(via.services, due.wish.player_id)
        raise


async def find_par(via: Messenger, job: Job) -> None:
    if not via.services.workers.is_ready:
        raise NotYet
    family, day = job.subject.split()
    await opponent.find_par(via.services, family, date.fromisoformat(day))
