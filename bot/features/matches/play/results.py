"""Offers and agrees draws, and rates a match as it ends."""

from bot.features.matches import refusals
from bot.features.matches.model.match import Match
from bot.game import board_jobs, games, round
from bot.game.games import require_mode
from bot.game.model.game import Ending, Game
from bot.game.model.ratings import NEWCOMER, XS_EDGE, Rating, after_game
from bot.game.model.refusals import Refusal
from bot.game.round import Update
from bot.game.services import Services
from bot.game.store import ratings
from bot.storage.database import Transaction


async def offer_draw(services: Services, game: Game, player_id: int, revision: int) -> Update:
    """Offer a draw, or accept the opponent's offer if one stands."""
    async with services.db.transaction() as sql:
        game = require_mode(await games.latest(services, game, sql), Match)
        side, board = game.require_playing(player_id, revision), game.board_of(player_id)
        if not game.both_have_moved:
            raise Refusal(refusals.DRAW_TOO_EARLY)
        if game.draw_offered_by is side:
            raise Refusal(refusals.DRAW_ALREADY_OFFERED)
        if not game.draw_offered_by:
            moves = len(game.position.moves)
            game = await round.amend(sql, game, draw_offer_side=side, draw_offer_move=moves)
            await board_jobs.show_all(sql, game, services.now(), board)
            return Update(game)
    agreed = game.ended(Ending.AGREED, None, services.now())
    return Update(await round.commit(services, game, agreed, prompted=board))


async def rating_of(services: Services, game: Match, player_id: int) -> Rating:
    held = await ratings.get(services.db.reader, game.server_id, game.rated_as, player_id)
    return held or NEWCOMER


async def rate(services: Services, sql: Transaction, game: Game) -> None:
    """Change the players' ratings as a rated match ends."""
    if not (isinstance(game, Match) and game.rated and game.ending and game.ending.has_result):
        return
    x, o = [
        await ratings.get(sql, game.server_id, game.rated_as, player.id) or NEWCOMER
        for player in game.people
    ]
    rated = after_game(x, o, game.winner, XS_EDGE[game.position.variant])
    for player, before, after in zip(game.people, (x, o), rated, strict=True):
        await ratings.put(sql, game.server_id, game.rated_as, player.id, after)
        await ratings.add_change(sql, game, player.id, before, after)
