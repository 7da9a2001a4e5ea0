"""Deletes the copy of the database that was made before an upgrade, when its time comes."""

import asyncio
import logging

from bot.game.model.jobs import GameJob
from bot.game.model.location import NO_SERVER
from bot.game.services import Services
from bot.storage import files, jobs
from bot.storage.jobs import Job

log = logging.getLogger(__name__)


async def delete(services: Services, job: Job) -> None:
    copy = services.db.path.with_name(job.subject)
    if services.now() < job.owed_from:  # Every job is run early when the machine's clock goes back.
        async with services.db.transaction() as sql:
            await jobs.schedule(sql, GameJob.DELETE_COPY, NO_SERVER, job.subject, job.owed_from)
    elif await asyncio.to_thread(files.is_backup, copy):  # If not, a bot has been run on it.
        await asyncio.to_thread(copy.unlink)
        log.info("Deleted %s, the copy from before an upgrade", copy)
