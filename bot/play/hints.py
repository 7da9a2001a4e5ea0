"""Hints, in the modes that have them."""

from bot.model.game import Game
from bot.model.modes.solo import UntimedGame
from bot.model.refusals import OutOfDate, Why
from bot.play import games, gate, modes, round, study
from bot.play.games import require_mode
from bot.play.services import Services
from bot.rules import Move


def require_allowed(game: Game, player_id: int, revision: int) -> UntimedGame:
    game = require_mode(game, UntimedGame, Why.NO_HELP_IN_THIS_MODE)
    game.require_turn(player_id, revision)
    return game


async def give(services: Services, game: Game, player_id: int, revision: int) -> Move:
    async with study.one_at_a_time(services, player_id):
        game = require_allowed(game, player_id, revision)
        await gate.require_fair(services, game, player_id)
        await _mark_assisted(services, game)
        return await modes.of(services, game).hint()


async def _mark_assisted(services: Services, game: UntimedGame) -> None:
    async with services.db.transaction() as sql:
        stored = await games.latest(services, game, sql)  # Another tap may have had a hint since.
        if stored.revision != game.revision:
            raise OutOfDate(Why.GAME_CHANGED)
        await modes.of(services, stored).record_hint(sql)
        await round.amend(sql, stored, assisted=True)
