"""Handles /forget."""

from contextlib import suppress

from bot.chat.buttons import confirm_or_cancel
from bot.chat.delivery import boards, summaries
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.requests import Undelivered
from bot.chat.post import Post
from bot.chat.routing import Routes
from bot.features.league import deliveries as league_deliveries
from bot.features.privacy import taps, wording
from bot.features.privacy.play import forgetting
from bot.language import N_

routes = Routes(serves_the_banned=True)


@routes.command("forget", N_("Erase your data"))
async def forget(reply: Reply) -> None:
    await reply.private(_question())


@routes.tap(taps.ConfirmErasure)
async def erase(reply: Reply, _tap: taps.ConfirmErasure) -> None:
    await reply.acknowledge()
    await league_deliveries.take_all_from(reply.client, reply.player.id)
    for game, _ in await forgetting.leave_everything(reply.services, reply.player.id):
        # A game with nobody else in it is about to be deleted, so it can't wait for a job.
        if len(game.people) == 1 and not game.is_private:
            with suppress(Undelivered):
                await boards.deliver(reply.client, game, game.board)
                await summaries.show_game(Messenger(reply.client), game.id)
    await forgetting.erase(reply.services, reply.player.id)
    await reply.update(wording.ERASED())


def _question() -> Post:
    return Post(wording.CONFIRM_ERASURE(), rows=[confirm_or_cancel(taps.ConfirmErasure())])
