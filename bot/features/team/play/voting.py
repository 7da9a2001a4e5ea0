"""Takes votes, and keeps each round's clock in step with them."""

from datetime import datetime

from bot.features.team import refusals, store
from bot.features.team.model import MOST_PINGED, RoundStage, TeamGame, TeamJob
from bot.game import games, round
from bot.game.model.refusals import GAME_OVER, Refusal
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.game.store import activity, members
from bot.rules import Move, Side
from bot.storage import jobs
from bot.storage.database import Reader, Transaction


async def require_vote(
    services: Services, game: TeamGame, player_id: int, revision: int, sql: Reader | None = None
) -> None:
    """Refuse unless that round is open, and this member is not on the other side."""
    turn = game.require_turn(player_id, revision)
    own: Side | None = await store.side_of(sql or services.db.reader, game, player_id)
    if own is turn.other:
        raise Refusal(refusals.OTHER_TEAM, own=own, other=turn)


async def vote(
    services: Services, game: TeamGame, player: Player, move: Move, redraw_at: datetime
) -> TeamGame:
    """It counts in the round that `game` is at, or in none."""
    async with services.db.transaction() as sql:
        revision, game = game.revision, await games.latest(services, game, sql)
        await require_vote(services, game, player.id, revision, sql)
        now = services.now()
        await members.remember(sql, game.server_id, player)
        await activity.count(sql, player.id, now)
        await store.cast(sql, game, player.id, move)
        if game.stage is RoundStage.WAITING:
            game = await _reach(sql, game, RoundStage.VOTING, now)
        if game.stage is RoundStage.VOTING and await store.have_all_returned(sql, game):
            game = await _reach(sql, game, RoundStage.COMPLETE, now)
        if game.clock and not game.clock.has_run_out(redraw_at):
            await _redraw(sql, game, redraw_at)
    return game


async def redraw(services: Services, game: TeamGame, moment: datetime) -> None:
    async with services.db.transaction() as sql:
        await _redraw(sql, game, moment)


async def switch_pings(services: Services, game: TeamGame, player_id: int) -> bool:
    """Return whether they are now on."""
    if game.ending:
        raise Refusal(GAME_OVER)
    async with services.db.transaction() as sql:
        pinged = await store.wanting_pings(sql, game)
        if (wanted := player_id not in pinged) and len(pinged) >= MOST_PINGED:
            raise Refusal(refusals.too_many_pings, count=MOST_PINGED)
        await store.set_pings(sql, game, player_id, wanted=wanted)
    return wanted


async def to_ping(services: Services, game: TeamGame) -> list[int]:
    """Leave out those whose side is not to move."""
    wishes = await store.wanting_pings(services.db.reader, game)
    return [each for each, side in wishes.items() if game.ending or side in (None, game.turn)]


async def withdraw(
    services: Services, sql: Transaction, player_id: int, server_id: int | None
) -> None:
    """A round that is left with no vote waits for one again."""
    for stored in await store.open_for(sql, player_id):
        if server_id not in (None, stored.server_id):
            continue
        game, now = games.require_mode(stored, TeamGame), services.now()
        await store.withdraw(sql, game, player_id)
        if game.stage is not RoundStage.WAITING:
            if not await store.votes(sql, game):
                await _reach(sql, game, RoundStage.WAITING, now)
            await _redraw(sql, game, now)


async def _reach(sql: Transaction, game: TeamGame, stage: RoundStage, now: datetime) -> TeamGame:
    return await round.amend(sql, game, stage=stage, clock=game.at_stage(stage, now).clock)


async def _redraw(sql: Transaction, game: TeamGame, moment: datetime) -> None:
    await jobs.enqueue(sql, TeamJob.TALLY, game.server_id, game.id, moment)
