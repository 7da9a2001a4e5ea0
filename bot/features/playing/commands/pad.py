"""Takes a move that is tapped."""

from bot.chat import taps
from bot.chat.board.draft import Draft
from bot.chat.delivery import boards
from bot.chat.delivery.reply import Reply
from bot.chat.routing import Routes
from bot.game import round
from bot.game.model.urgency import Urgency
from bot.game.round import Update
from bot.rules import Square

routes = Routes(Urgency.CLOCK)


@routes.tap(taps.PlayMove)
async def move(reply: Reply, tap: taps.PlayMove) -> None:
    async with boards.tapped_game(reply, tap.game_id) as game:
        update = await round.move(
            reply.services, game, reply.player.id, tap.move, tap.revision, reply.sent_at
        )
        await boards.answer_tap(reply, update)


@routes.tap(taps.SelectSquare)
async def select(reply: Reply, tap: taps.SelectSquare) -> None:
    async with boards.tapped_game(reply, tap.game_id) as game:
        game.require_turn(reply.player.id, tap.revision)
        selected = Square.parse(tap.square)
        selected.require_on_grid(game.position.size)
        draft = Draft(tap.revision, selected if game.position.can_select(selected) else None)
        await boards.answer_tap(reply, Update(game), draft)


@routes.tap(taps.Deselect)
async def deselect(reply: Reply, tap: taps.Deselect) -> None:
    async with boards.tapped_game(reply, tap.game_id) as game:
        game.require_turn(reply.player.id, tap.revision)
        await boards.answer_tap(reply, Update(game), Draft(tap.revision))
