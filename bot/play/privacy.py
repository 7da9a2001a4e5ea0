"""Erasing a player."""

from contextlib import suppress
from datetime import timedelta

from bot.play import challenges, days, games
from bot.play.club import Club, new_id
from bot.play.refusals import Refusal
from bot.store import challenges as stored_challenges
from bot.store import daily, erasure, meta
from bot.store.database import StorageError
from bot.store.game import Game

SCRUB_RETRY = timedelta(minutes=1)


async def leave_everything(club: Club, player_id: int) -> list[Game]:
    """Resign the player's open games and close their challenges. Returns those games."""
    for challenge in await stored_challenges.pending_with(club.db.reader, player_id):
        with suppress(Refusal):
            await challenges.decline(club, challenge.id, player_id)
    resigned = []
    # An opponent may move at the same moment, and then the resignation has to be made again.
    while playing := await games.open_for(club, player_id):
        for game in playing:
            with suppress(Refusal):
                resigned.append(await games.resign(club, game, player_id, prompted=False))
    return resigned


async def erase(club: Club, player_id: int) -> None:
    await leave_everything(club, player_id)
    async with club.db.transaction() as sql:
        current = days.earliest_current(club.now())
        await daily.set_spent(sql, player_id, club.player_key(player_id), current)
        await erasure.erase(sql, player_id)
        await meta.put(sql, meta.Key.ERASURE, new_id())
        sql.falls_due(club.now() + SCRUB_RETRY)
    await scrub(club)


async def scrub(club: Club) -> bool:
    """Overwrite erased rows in the files. False if it must be tried again, as during a backup."""
    with suppress(StorageError):
        latest = await meta.get(club.db.reader, meta.Key.ERASURE)
        if latest is None:
            return True
        if await club.db.empty_log():
            async with club.db.transaction() as sql:
                await meta.remove(sql, meta.Key.ERASURE, latest)
            return True
    return False
