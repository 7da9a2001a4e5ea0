"""Handles the buttons by which a match's players agree on something."""

from contextlib import suppress

from bot.chat.delivery import boards
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.requests import Undelivered
from bot.chat.routing import Routes
from bot.chat.taps import BoardTap
from bot.features.matches import taps
from bot.features.matches.model.match import Match
from bot.features.matches.play import results, sequels, takebacks
from bot.game import games
from bot.game.model.limits import Ration
from bot.game.model.urgency import Urgency
from bot.game.round import Update

routes = Routes(Urgency.CLOCK)
_REQUESTS = {
    taps.OfferDraw: results.offer_draw,
    taps.AcceptDraw: results.offer_draw,
    taps.AskToTakeBack: takebacks.ask,
    taps.AllowTakingBack: takebacks.allow,
}


@routes.tap(*_REQUESTS)
async def ask_or_agree(reply: Reply, tap: BoardTap) -> None:
    async with boards.tapped_game(reply, tap.game_id) as game:
        update = await _REQUESTS[type(tap)](reply.services, game, reply.player.id, tap.revision)
        await boards.answer_tap(reply, update)


@routes.tap(taps.GoOn)
async def go_on(reply: Reply, tap: taps.GoOn) -> None:
    async with boards.tapped_game(reply, tap.game_id) as game:
        reply.services.ration(reply.player.id, Ration.NEW_GAMES)
        following = await sequels.go_on(
            reply.services, games.require_mode(game, Match), reply.player
        )
    with suppress(Undelivered):
        await boards.answer_tap(reply, Update(game))
    if following:
        await boards.answer(reply, Update(following))
