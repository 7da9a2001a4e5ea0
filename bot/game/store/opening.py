"""Records what opening the database found: that it is a restored backup, or has been upgraded."""

import logging
from datetime import datetime, timedelta
from pathlib import Path

from bot.game.model.jobs import GameJob
from bot.game.model.location import NO_SERVER
from bot.game.model.outages import LostTime
from bot.storage import jobs, meta
from bot.storage.database import Reader, Transaction

log = logging.getLogger(__name__)

_COPY_KEPT_FOR = timedelta(days=30)


async def note_restore(sql: Transaction, now: datetime) -> None:
    heartbeat = await meta.get(sql, meta.Key.HEARTBEAT) or now.isoformat()
    await meta.put(sql, meta.Key.LOST_TIME, f"{heartbeat} {now.isoformat()}")
    await meta.put(sql, meta.Key.RESTORED, "")
    log.info("The database is a backup, from about %s", heartbeat)


async def lost_time(sql: Reader) -> LostTime | None:
    stored = await meta.get(sql, meta.Key.LOST_TIME)
    return LostTime(*map(datetime.fromisoformat, stored.split())) if stored else None


async def note_upgrade(sql: Transaction, copy: Path, now: datetime) -> None:
    await jobs.schedule(sql, GameJob.DELETE_COPY, NO_SERVER, copy.name, now + _COPY_KEPT_FOR)
    log.info(
        "%s will be deleted in %d days, since /forget cannot reach it. Move it to keep it",
        copy,
        _COPY_KEPT_FOR.days,
    )
