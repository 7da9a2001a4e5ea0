"""/forget."""

from contextlib import suppress

from bot.chat import taps
from bot.chat.delivery import boards, roles, summaries
from bot.chat.delivery.calls import Undelivered
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.reply import Reply
from bot.chat.posts.guide import confirm_erasure
from bot.chat.routing import Routes
from bot.play import privacy
from bot.text import commands, guide

routes = Routes()


@routes.command("forget", commands.FORGET)
async def forget(reply: Reply) -> None:
    await reply.private(confirm_erasure())


@routes.tap(taps.ConfirmErasure)
async def erase(reply: Reply, _tap: taps.ConfirmErasure) -> None:
    await reply.acknowledge()
    await roles.take_all_from(reply.client, reply.player.id)
    for game, _ in await privacy.leave_everything(reply.services, reply.player.id):
        # A game with nobody else in it is about to be deleted, so it can't wait for a job.
        if len(game.people) == 1 and not game.is_private:
            with suppress(Undelivered):
                await boards.deliver(reply.client, game, game.board)
                await summaries.show_game(Messenger(reply.client), game.id)
    await privacy.erase(reply.services, reply.player.id)
    await reply.update(guide.ERASED())
