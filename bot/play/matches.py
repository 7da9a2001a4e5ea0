"""Handles what can happen to a match besides moves: a draw by agreement, or its server going."""

from bot.model.game import Ending, Game
from bot.model.modes import Match
from bot.model.refusals import Refusal, Why
from bot.model.views import Update
from bot.play import board_jobs, games, round
from bot.play.games import require_mode
from bot.play.services import Services
from bot.store import games as stored_games


async def offer_draw(services: Services, game: Game, player_id: int, revision: int) -> Update:
    """Offer a draw, or accept the opponent's offer if one stands."""
    async with services.db.transaction() as sql:
        game = require_mode(await games.latest(services, game, sql), Match)
        side, board = game.require_playing(player_id, revision), game.board_of(player_id)
        if not game.both_have_moved:
            raise Refusal(Why.DRAW_TOO_EARLY)
        if game.draw_offered_by is side:
            raise Refusal(Why.DRAW_ALREADY_OFFERED)
        if not game.draw_offered_by:
            moves = len(game.position.moves)
            game = await round.amend(sql, game, draw_offer_side=side, draw_offer_move=moves)
            await board_jobs.show_all(sql, game, services.now(), board)
            return Update(game)
    agreed = game.ended(Ending.AGREED, None, services.now())
    return Update(await round.commit(services, game, agreed, prompted=board))


async def servers_with_any(services: Services) -> set[int]:
    return await stored_games.servers_with_matches(services.db.reader)


async def abort_all_in(services: Services, server_id: int) -> None:
    """Abort the matches of a server that removed the bot, where nobody can move any more."""
    for game in await stored_games.open_matches_in(services.db.reader, server_id):
        await round.abort(services, game)
