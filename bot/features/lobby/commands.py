"""Handles /play."""

from bot.chat.delivery.reply import Reply
from bot.chat.offers import offers_asked
from bot.chat.routing import Routes
from bot.features.lobby import posts, taps
from bot.game import games
from bot.game.model.urgency import Urgency
from bot.language import N_

routes = Routes(Urgency.CLOCK)


@routes.command("play", N_("Start here: your turns, today's Dailies, the computer and more"))
async def play(reply: Reply) -> None:
    await _show(reply)


@routes.tap(taps.OpenLobby)
async def open_lobby(reply: Reply, _tap: taps.OpenLobby) -> None:
    await _show(reply)


async def _show(reply: Reply) -> None:
    await games.admit_return(reply.services, reply.player.id)
    await reply.update(posts.lobby(await offers_asked.tell(reply)))
