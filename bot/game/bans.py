"""Keeps a member from the bot in one server, or a member or a server from all of it.

Every interaction asks, so the bans are held in memory.
"""

from contextlib import suppress

from bot.game import events, games, round, servers
from bot.game.model import bans as words
from bot.game.model.bans import EVERYWHERE, Ban
from bot.game.model.game import Game
from bot.game.model.jobs import GameJob
from bot.game.model.location import NO_SERVER
from bot.game.model.refusals import Refusal
from bot.game.services import Services
from bot.game.store import bans
from bot.game.store import games as stored_games
from bot.language import Phrase
from bot.storage import jobs
from bot.storage.database import Transaction
from bot.storage.jobs import Job


def reason_against(services: Services, player_id: int, server_id: int) -> Phrase | None:
    """Return why the member may not use the bot in that server, which may be NO_SERVER."""
    member, server = services.player_key(player_id), services.player_key(server_id)
    reasons = (
        (Ban(EVERYWHERE, member), words.BANNED_EVERYWHERE),
        (Ban(EVERYWHERE, server), words.SERVER_BANNED),
        (Ban(server_id, member), words.BANNED_HERE),
    )
    return next((reason for ban, reason in reasons if ban in services.bans), None)


async def impose(
    services: Services, sql: Transaction, server_id: int, banned_id: int, manager_id: int = 0
) -> None:
    """Store a ban, with the job that ends its games. It holds from the next `reload`."""
    ban = Ban(server_id, services.player_key(banned_id))
    await bans.add(sql, ban, banned_id)
    subject = f"{ban.server_id} {ban.key}"  # Subjects are logged, so it is not their id.
    await jobs.enqueue(sql, GameJob.BAN, NO_SERVER, subject, services.now(), revision=manager_id)


async def lift(services: Services, sql: Transaction, server_id: int, banned_id: int) -> bool:
    """Return False if there was no such ban."""
    return await bans.remove(sql, Ban(server_id, services.player_key(banned_id)))


async def ban_everywhere(services: Services, banned_id: int) -> None:
    async with services.db.transaction() as sql:
        await impose(services, sql, EVERYWHERE, banned_id)


async def lift_everywhere(services: Services, banned_id: int) -> bool:
    async with services.db.transaction() as sql:
        return await lift(services, sql, EVERYWHERE, banned_id)


async def ids_banned_everywhere(services: Services) -> list[int | None]:
    """None stands for a member who has been forgotten."""
    return await bans.ids_in(services.db.reader, EVERYWHERE)


async def reload(services: Services) -> None:
    async with services.reading_bans:  # Or an older reading could finish last.
        services.bans = await bans.every(services.db.reader)


async def end_games(services: Services, job: Job) -> None:
    await reload(services)  # The command line may have stored it, and no new game must follow.
    scope, key = job.subject.split()
    ban = Ban(int(scope), key)
    if banned_id := await bans.id_of(services.db.reader, ban):
        await _put_out_member(services, banned_id, ban.server_id, manager_id=job.revision)
        if (
            ban.server_id == EVERYWHERE
        ):  # An id does not say whether it is a member's or a server's.
            await _shut_server(services, banned_id)


async def _put_out_member(
    services: Services, player_id: int, server_id: int, *, manager_id: int
) -> None:
    """Their opponents win, except a manager who banned them. Their private games are left."""

    def is_covered(game: Game) -> bool:
        is_there = server_id in (EVERYWHERE, game.board_of(player_id).host_id)
        return is_there and not game.is_private

    async with services.db.transaction() as sql:
        await events.member_leaving.tell(services, sql, player_id, server_id or None)
    # An opponent may move at the same moment, and then the game has to be ended again.
    while playing := [*filter(is_covered, await games.open_for(services, player_id))]:
        for game in playing:
            if len(game.people) == 1 or game.side_of(manager_id):
                await round.abort(services, game)
            else:
                with suppress(Refusal):
                    await round.resign(services, game, player_id, prompted=False)


async def _shut_server(services: Services, server_id: int) -> None:
    await servers.wind_up(services, server_id)
    while playing := await stored_games.open_and_public_in(services.db.reader, server_id):
        for game in playing:
            await round.abort(services, game)
