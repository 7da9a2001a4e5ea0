"""Erasing a player."""

from contextlib import suppress

from bot.play import challenges, days, games
from bot.play.club import Club
from bot.play.refusals import Refusal
from bot.store import challenges as stored_challenges
from bot.store import daily, erasure
from bot.store.game import Game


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
    await club.db.empty_log()
