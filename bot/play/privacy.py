"""Erasing a player."""

from contextlib import suppress
from datetime import timedelta

from bot.model import days
from bot.model.errors import StorageError
from bot.model.jobs import JobKind
from bot.model.languages import LanguageSetting, Speaker, Whose
from bot.model.location import NO_SERVER
from bot.model.refusals import Refusal
from bot.model.views import Update
from bot.play import challenges, champions, games, round, tournaments
from bot.play.services import Services
from bot.store import challenges as stored_challenges
from bot.store import daily, erasure, jobs, members

_SCRUB_RETRY = timedelta(minutes=1)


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
                resigned.append(await round.resign(services, game, player_id, prompted=False))
    return resigned


async def erase(services: Services, player_id: int) -> None:
    await leave_everything(services, player_id)
    async with services.db.transaction() as sql:
        current = days.earliest_current(services.now())
        await daily.set_spent(sql, player_id, services.player_key(player_id), current)
        await tournaments.pause_everywhere(sql, player_id, services.now())
        for server_id in await members.servers_of(sql, player_id):
            await champions.enqueue_crowning(sql, server_id, services.now())
        await round.erase_player(sql, player_id)
        await erasure.erase(sql, player_id)
        await jobs.cancel(sql, JobKind.EVENING, services.player_key(player_id))
        await jobs.schedule(sql, JobKind.FORGET_ATTEMPTS, NO_SERVER, "", days.public_from(current))
        await jobs.schedule(sql, JobKind.SCRUB, NO_SERVER, "", services.now() + _SCRUB_RETRY)
    services.languages[Whose(Speaker.MEMBER, player_id)] = LanguageSetting()
    with suppress(StorageError):
        await services.db.empty_log()


async def scrub(services: Services) -> None:
    """Overwrite erased rows in the files, or try again later if a backup is reading them."""
    if not await services.db.empty_log():
        async with services.db.transaction() as sql:
            await jobs.schedule(sql, JobKind.SCRUB, NO_SERVER, "", services.now() + _SCRUB_RETRY)


async def forget_attempts(services: Services) -> None:
    """Delete the hashes that stopped a second attempt at a Daily, once its date is over."""
    async with services.db.transaction() as sql:
        current = days.earliest_current(services.now())
        if await daily.delete_spent_before(sql, current):
            moment = days.public_from(current)
            await jobs.schedule(sql, JobKind.FORGET_ATTEMPTS, NO_SERVER, "", moment)
