"""What can happen to a match besides moves: a draw by agreement, and its server going away."""

from contextlib import suppress

from bot.model.game import Ending, Game
from bot.model.modes import Match
from bot.model.modes.match import DrawOffer
from bot.model.refusals import OutOfDate, Refusal, Why
from bot.model.views import Update
from bot.play import changes
from bot.play.games import load, require_mode
from bot.play.services import Services
from bot.store import games


async def offer_draw(services: Services, game: Game, player_id: int, revision: int) -> Update:
    """Offer a draw, or accept the opponent's offer if one stands."""
    side, game = game.require_playing(player_id, revision), require_mode(game, Match)
    if not game.both_have_moved:
        raise Refusal(Why.DRAW_TOO_EARLY)
    if game.draw_offered_by is side:
        raise Refusal(Why.DRAW_ALREADY_OFFERED)
    if game.draw_offered_by:
        agreed = game.ended(Ending.AGREED, None, services.now())
        await changes.commit(services, game, agreed)
        return Update(agreed)
    async with services.db.transaction() as sql:
        if await games.set_draw_offer(sql, game, DrawOffer(side, len(game.position.moves))):
            await changes.enqueue_board(sql, game, services.now())
            return Update(game)
    # The opponent moved or offered at the same moment.
    return await offer_draw(services, await load(services, game.id), player_id, revision)


async def servers_with_any(services: Services) -> set[int]:
    return await games.servers_with_matches(services.db.reader)


async def abort_all_in(services: Services, server_id: int) -> None:
    """Abort the matches of a server that removed the bot, where nobody can move any more."""
    for game in await games.open_matches_in(services.db.reader, server_id):
        with suppress(OutOfDate):
            await changes.commit(services, game, game.aborted(services.now()))
