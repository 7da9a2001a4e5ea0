"""Starts a team game, and ends one early."""

from bot.features.team import refusals, store
from bot.features.team.model import TeamGame
from bot.game import games, round
from bot.game.model.clock import Pace
from bot.game.model.location import Board, Location
from bot.game.model.refusals import GAME_OVER, Refusal
from bot.game.model.seat import Seat
from bot.game.round import Update
from bot.game.services import Services, new_id
from bot.game.store import games as stored_games
from bot.rules import Position


async def begin(
    services: Services,
    here: Location,
    starter_id: int,
    position: Position,
    seats: tuple[Seat, Seat],
    pace: Pace,
    after: TeamGame | None = None,
) -> Update:
    """`after` is a finished game that this one follows."""
    now = services.now()
    game = TeamGame(
        id=new_id(),
        server_id=here.server_id,
        seats=seats,
        position=position,
        pace=pace,
        boards=(Board.at(here),),
        started_at=now,
        changed_at=now,
    )
    game = await round.with_quick_reply(services, game.with_fresh_clock(now))
    async with services.db.transaction() as sql:
        if await stored_games.open_to_all_in(sql, here):
            raise Refusal(refusals.ONE_AT_A_TIME)
        if after:
            await round.amend(sql, await games.latest(services, after, sql), next_game_id=game.id)
        await round.begin(sql, game)
        await store.add_starter(sql, game, starter_id)
    return await round.carry_on(services, game)


async def require_may_end(
    services: Services, game: TeamGame, player_id: int, *, is_manager: bool
) -> None:
    if game.ending:
        raise Refusal(GAME_OVER)
    if not (is_manager or await store.is_starter(services.db.reader, game, player_id)):
        raise Refusal(refusals.NOT_YOURS_TO_END)


async def end(services: Services, game: TeamGame) -> Update:
    """It has no result, as no one member can resign for a team."""
    return Update(
        await round.commit(services, game, game.aborted(services.now()), prompted=game.board)
    )
