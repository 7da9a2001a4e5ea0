"""Shows the rules or Quantum's graph from a board, and leads back to it.

An aside takes a private board's place. Under a public one it is a message, which Back deletes.
"""

from dataclasses import replace

from bot.chat import taps
from bot.chat.board import results
from bot.chat.board.pads.quantum import graph
from bot.chat.buttons import back_to_game
from bot.chat.delivery import boards
from bot.chat.delivery.reply import Reply
from bot.chat.post import Post
from bot.chat.routing import Routes
from bot.game import games, round
from bot.game.model import refusals
from bot.game.model.game import Game
from bot.game.model.refusals import Refusal
from bot.game.model.urgency import Urgency
from bot.language.families import guide_to
from bot.rules import Quantum

routes, to_the_board = Routes(), Routes(Urgency.CLOCK)


@routes.tap(taps.ShowGamesRules)
async def show_rules(reply: Reply, tap: taps.ShowGamesRules) -> None:
    game = await _load(reply, tap.game_id)
    await _show(reply, game, Post(guide_to(game.position.family).rules()))


@routes.tap(taps.ShowGraph)
async def show_graph(reply: Reply, tap: taps.ShowGraph) -> None:
    game = await _load(reply, tap.game_id)
    if not isinstance(game.position, Quantum):
        raise Refusal(refusals.UNKNOWN_TAP)
    sketch = graph(
        game.position,
        results.verdict(game.seen_from(game.board_of(reply.player.id, reply.channel_id))),
    )
    await _show(reply, game, await reply.draw_privately(sketch))


@to_the_board.tap(taps.BackToGame)
async def go_back(reply: Reply, tap: taps.BackToGame) -> None:
    game = await _load(reply, tap.game_id)
    if game.is_private:
        await boards.answer(reply, await round.carry_on(reply.services, game))
    elif reply.tapped_id == game.board_of(reply.player.id, reply.channel_id).message_id:
        # Discord forced this board to be private, so the aside took its place.
        await boards.answer_tap(reply, await round.carry_on(reply.services, game))
    elif reply.tapped_id and reply.tapped_is_private:
        await reply.token.delete(reply.tapped_id)


async def _load(reply: Reply, game_id: str) -> Game:
    game = await games.load(reply.services, game_id)
    game.require_visible(reply.player.id, reply.channel_id)
    return game


async def _show(reply: Reply, game: Game, post: Post) -> None:
    await reply.update(replace(post, rows=[[back_to_game(game.id)]]))
