"""Hints, in the modes that have them."""

from bot.model.game import Game
from bot.model.modes.solo import UntimedGame
from bot.model.refusals import OutOfDate, Why
from bot.play import gate, modes, study
from bot.play.games import require_mode
from bot.play.services import Services
from bot.rules import Move
from bot.store import games


def require_allowed(game: Game, player_id: int, revision: int) -> UntimedGame:
    game = require_mode(game, UntimedGame, Why.NO_HELP_IN_THIS_MODE)
    game.require_turn(player_id, revision)
    return game


async def give(services: Services, game: Game, player_id: int, revision: int) -> Move:
    async with study.one_at_a_time(services, player_id):
        require_allowed(game, player_id, revision)
        await gate.require_fair(services, game, player_id)
        await mark_assisted(services, game)
        return await modes.of(services, game).hint()


async def mark_assisted(services: Services, game: Game) -> None:
    async with services.db.transaction() as sql:
        stored = await games.get(sql, game.id)  # Another tap may have had a hint since.
        if stored is None or stored.revision != game.revision:
            raise OutOfDate(Why.GAME_CHANGED)
        await modes.of(services, stored).record_hint(sql)
        await games.set_assisted(sql, game.id)
