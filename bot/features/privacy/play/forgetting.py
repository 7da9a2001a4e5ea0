"""Erases a player."""

from contextlib import suppress
from datetime import timedelta

from bot.game import events, games, round
from bot.game.model.location import NO_SERVER
from bot.game.model.refusals import Refusal
from bot.game.model.settings import LanguageSetting, Preferences, Speaker
from bot.game.round import Update
from bot.game.services import Services
from bot.game.store import bans, members
from bot.storage import jobs
from bot.storage.database import Transaction
from bot.storage.jobs import Job, JobKind
from bot.storage.writer import StorageError

_SCRUB_RETRY = timedelta(minutes=1)


class PrivacyJob(JobKind):
    SCRUB = "scrub"
    """Overwrites what has been erased."""


async def leave_everything(services: Services, player_id: int) -> list[Update]:
    """Leave their tournaments and challenges, and resign their open games. Returns those."""
    async with services.db.transaction() as sql:
        await events.member_leaving.tell(services, sql, player_id, None)
    resigned = []
    # An opponent may move at the same moment, and then the resignation has to be made again.
    while playing := await games.open_for(services, player_id):
        for game in playing:
            with suppress(Refusal):
                resigned.append(await round.resign(services, game, player_id, prompted=False))
    return resigned


async def erase(services: Services, player_id: int) -> None:
    await erase_rows(services, player_id)
    await overwrite_erased(services)


async def erase_rows(services: Services, player_id: int) -> None:
    await leave_everything(services, player_id)
    await round.erase_old_games(services, player_id)
    async with services.db.transaction() as sql:
        # They may have joined something since.
        await events.member_leaving.tell(services, sql, player_id, None)
        await events.member_forgotten.tell(services, sql, player_id)
        await round.erase_player(sql, player_id)
        await members.erase(sql, player_id)
        await bans.make_anonymous(sql, player_id)
        await schedule_scrub(services, sql)
    services.languages[Speaker(player_id)] = LanguageSetting()
    services.preferences[player_id] = Preferences()


async def overwrite_erased(services: Services) -> None:
    with suppress(StorageError):  # It has a job.
        await services.db.empty_log()


async def schedule_scrub(services: Services, sql: Transaction) -> None:
    await jobs.schedule(sql, PrivacyJob.SCRUB, NO_SERVER, "", services.now() + _SCRUB_RETRY)


async def scrub(services: Services, job: Job) -> None:
    """Overwrite erased rows in the files, or try again later if a backup is reading them."""
    if not await services.db.empty_log():
        async with services.db.transaction() as sql:
            await schedule_scrub(services, sql)
