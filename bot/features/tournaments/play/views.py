"""Reads tournaments and their standings."""

from collections.abc import Collection
from datetime import datetime

from bot.features.tournaments import refusals
from bot.features.tournaments.model.entrant import (
    ranked,
)
from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.model.tournament import (
    Tournament,
)
from bot.features.tournaments.model.view import TournamentView
from bot.features.tournaments.play import opening
from bot.features.tournaments.play.queueing import enqueue_standings
from bot.features.tournaments.store import entrants, round_robins
from bot.features.tournaments.store import games as tournament_games
from bot.features.tournaments.store import tournaments as store
from bot.game import games, servers
from bot.game.model.game import Game
from bot.game.model.location import Location
from bot.game.model.refusals import Refusal
from bot.game.services import Services
from bot.game.store import games as stored_games
from bot.storage.database import Reader, Transaction

MOST_LISTED = 500


async def load(services: Services, tournament_id: str, sql: Reader | None = None) -> Tournament:
    tournament = await store.get(sql or services.db.reader, tournament_id)
    if tournament is None:
        raise Refusal(refusals.NO_TOURNAMENT)
    return tournament


async def worth_showing_in(services: Services, server_id: int, channel_id: int) -> Tournament:
    tournament = await store.worth_showing_in(services.db.reader, server_id, channel_id)
    if tournament is None:
        raise Refusal(refusals.NO_TOURNAMENT)
    return tournament


async def starting_today(services: Services, server_id: int) -> list[Tournament]:
    server, now = await servers.get(services, server_id), services.now()
    return [
        each
        for each in await store.open_in(services.db.reader, server_id)
        if server.today(each.starts_at) == server.today(now) and now < each.ends_at
    ]


async def game_to_watch(services: Services, here: Location, player_id: int) -> Game | None:
    """Return the leader's game in this channel, an arena's first, unless they are in one."""
    sql = services.db.reader
    for tournament in sorted(await store.open_in(sql, here.server_id), key=lambda t: t.is_league):
        if tournament.has_begun and tournament.channel_id == here.channel_id:
            # A league can last for months, and must not hide every other game there.
            newest = await stored_games.latest_in(sql, here.channel_id, 1)
            has_rival = any(not (game.ending or isinstance(game, Pairing)) for game in newest)
            if tournament.is_league and has_rival:
                return None
            shown = await view(services, tournament.id)
            is_playing = any(player_id in (each.x_id, each.o_id) for each in shown.games)
            if shown.top_games and not is_playing:
                return await games.find(services, shown.top_games[0].id)
    return None


async def channels_listed(services: Services, server_id: int) -> list[int]:
    return await store.channels_listed(services.db.reader, server_id)


async def listed(
    services: Services, server_id: int, channel_ids: Collection[int], player_id: int
) -> list[Tournament]:
    return await store.listed(services.db.reader, server_id, channel_ids, player_id, MOST_LISTED)


async def view(services: Services, tournament_id: str, sql: Reader | None = None) -> TournamentView:
    sql = sql or services.db.reader
    tournament = await load(services, tournament_id, sql)
    under_way = await tournament_games.under_way(sql, tournament.server_id)
    return TournamentView(
        tournament,
        ranked(await entrants.of(sql, tournament)),
        await round_robins.groups(sql, tournament) if tournament.is_league else [],
        [game for game in under_way if game.tournament_id == tournament_id],
        services.now(),
    )


async def view_to_show(services: Services, tournament_id: str) -> TournamentView:
    """Return the view for its public message, whose next edit then waits its turn."""
    async with services.db.transaction() as sql:
        await store.change(sql, tournament_id, shown_at=services.now())
    return await view(services, tournament_id)


async def record_showing(services: Services, shown: TournamentView, message_id: int) -> None:
    """Note where its message is, and have it shown again if a game had no board to link to."""
    tournament = shown.tournament
    changes: dict[str, int | None] = {"message_id": message_id}
    if tournament.is_call_due(shown.now):
        changes["call_at"] = None
    async with services.db.transaction() as sql:
        await store.change(sql, tournament.id, **changes)
        if opening.still_opening(shown.top_games, shown.now):
            await enqueue_standings(sql, tournament, services.now())


async def winners_last_win(services: Services, shown: TournamentView) -> Game | None:
    """Pass over a win that was too short to be worth watching."""
    for winner in shown.leaders[:1]:
        for game in await tournament_games.wins_of(
            services.db.reader, shown.tournament.id, winner.id
        ):
            if isinstance(game, Pairing) and game.both_have_moved:
                return game
    return None


async def trophies(services: Services, server_id: int, player_id: int) -> list[datetime]:
    return await entrants.trophies(services.db.reader, server_id, player_id)


async def award_trophies(services: Services, sql: Transaction, tournament_id: str) -> None:
    winners = (await view(services, tournament_id, sql)).leaders
    await entrants.set_winners(sql, tournament_id, [each.id for each in winners])
