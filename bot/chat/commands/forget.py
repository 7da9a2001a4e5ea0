"""/forget."""

from contextlib import suppress

from bot.chat.commands.in_game import confirm_or_cancel
from bot.chat.delivery import boards, summaries
from bot.chat.delivery.calls import Undelivered
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.reply import Reply
from bot.chat.post import Post, tap
from bot.chat.routing import Routes
from bot.model.game import Kind
from bot.play import privacy

routes = Routes()

_WARNING = """\
**Erase everything I hold about you, in every server?** This can't be undone.
Your open games are resigned, and your name, games, scores, streaks and ratings are deleted. \
Your opponents keep their games with you, without your name.
-# Messages already posted stay in Discord. I keep only a code that stops a second attempt at a \
current Daily and keeps any disqualification."""


@routes.command("forget", "Erase your data")
async def forget(reply: Reply) -> None:
    await reply.private(Post(_WARNING, rows=[confirm_or_cancel(tap("forget"))]))


@routes.tap("forget")
async def confirm(reply: Reply) -> None:
    await reply.acknowledge()
    via = Messenger(reply.client)
    for game in await privacy.leave_everything(reply.services, reply.player.id):
        # These are about to be deleted, so their messages can't wait for a notice.
        if game.kind is Kind.COMPUTER:
            with suppress(Undelivered):
                await boards.advance(via, game)
                await summaries.show_game(via, game.id)
    await privacy.erase(reply.services, reply.player.id)
    await reply.update("Done. Your data is erased.")
