"""Erasing a player."""

from contextlib import suppress
from datetime import timedelta

from bot.model import days
from bot.model.errors import StorageError
from bot.model.languages import LanguageSetting, Speaker, Whose
from bot.model.refusals import Refusal
from bot.model.views import Update
from bot.play import challenges, champions, games, tournaments
from bot.play.services import Services, new_id
from bot.store import challenges as stored_challenges
from bot.store import daily, erasure, members, meta

SCRUB_RETRY = timedelta(minutes=1)


async def leave_everything(services: Services, player_id: int) -> list[Update]:
    """Leave their tournaments and challenges, and resign their open games. Returns those."""
    async with services.db.transaction() as sql:
        await tournaments.pause_everywhere(sql, player_id, services.now())
    for challenge in await stored_challenges.pending_with(services.db.reader, player_id):
        with suppress(Refusal):
            await challenges.decline(services, challenge.id, player_id)
    resigned = []
    # An opponent may move at the same moment, and then the resignation has to be made again.
    while playing := await games.open_for(services, player_id):
        for game in playing:
            with suppress(Refusal):
                resigned.append(await games.resign(services, game, player_id, prompted=False))
    return resigned


async def erase(services: Services, player_id: int) -> None:
    await leave_everything(services, player_id)
    async with services.db.transaction() as sql:
        current = days.earliest_current(services.now())
        await daily.set_spent(sql, player_id, services.player_key(player_id), current)
        await tournaments.pause_everywhere(sql, player_id, services.now())
        for server_id in await members.servers_of(sql, player_id):
            await champions.expect_crowning(sql, server_id, services.now())
        await erasure.erase(sql, player_id)
        await meta.put(sql, meta.Key.ERASURE, new_id())
        sql.falls_due(services.now() + SCRUB_RETRY)
    services.languages[Whose(Speaker.MEMBER, player_id)] = LanguageSetting()
    await scrub(services)


async def scrub(services: Services) -> bool:
    """Overwrite erased rows in the files. False if it must be tried again, as during a backup."""
    with suppress(StorageError):
        latest = await meta.get(services.db.reader, meta.Key.ERASURE)
        if latest is None:
            return True
        if await services.db.empty_log():
            async with services.db.transaction() as sql:
                await meta.remove(sql, meta.Key.ERASURE, latest)
            return True
    return False
