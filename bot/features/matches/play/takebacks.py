"""Asks an opponent to undo one's last move, and undoes it if they agree."""

from bot.features.matches import refusals
from bot.features.matches.model.match import Match
from bot.game import board_jobs, games, round
from bot.game.model.game import Game
from bot.game.model.refusals import GAME_OVER, Refusal
from bot.game.round import Update
from bot.game.services import Services


async def ask(services: Services, game: Game, player_id: int, revision: int) -> Update:
    async with services.db.transaction() as sql:
        game = games.require_mode(await games.latest(services, game, sql), Match)
        side = game.require_playing(player_id, revision)
        if not game.allows_taking_back:
            raise Refusal(refusals.NO_TAKING_BACK)
        if side not in game.position.movers:
            raise Refusal(refusals.NOTHING_TO_TAKE_BACK)
        if game.take_back_asked_by is side:
            raise Refusal(refusals.TAKE_BACK_ALREADY_ASKED)
        game = await round.amend(sql, game, take_back_side=side, take_back_revision=revision)
        await board_jobs.show_all(sql, game, services.now(), game.board_of(player_id))
    return Update(game)


async def allow(services: Services, game: Game, player_id: int, revision: int) -> Update:
    game, now = games.require_mode(game, Match), services.now()
    side = game.require_playing(player_id, revision)
    if game.take_back_asked_by is not side.other:
        raise Refusal(refusals.TAKE_BACK_ALREADY_ASKED)
    if game.clock and not game.clock.accepts_move(now):
        raise Refusal(GAME_OVER)
    undone = game.taken_back(side.other, now)
    return Update(await round.commit(services, game, undone, prompted=game.board_of(player_id)))
