"""The buttons of a practice game: starting one, Play again, Hint and Undo."""

from contextlib import suppress

from bot.chat import taps
from bot.chat.delivery import access, boards
from bot.chat.delivery.calls import Undelivered
from bot.chat.delivery.reply import Reply
from bot.chat.routing import Routes
from bot.chat.starting import is_practice_private, play_computer
from bot.model.location import Board
from bot.model.views import Draft, Update
from bot.play import games, hints, practice
from bot.rules import Side, start
from bot.text.board import THINKING, UNDONE

routes = Routes()


@routes.tap(taps.NewGame)
async def new_game(reply: Reply, tap: taps.NewGame) -> None:
    await play_computer(reply, start(tap.variant), tap.level, Side.X, only_one=True)


@routes.tap(taps.PlayAgain, taps.NextLevel)
async def play_again(reply: Reply, tap: taps.BoardTap) -> None:
    finished = await games.load(reply.services, tap.game_id)
    side = finished.require_player(reply.player.id)
    if finished.is_private or await is_practice_private(reply):
        sitting = practice.Sitting(Board.at(reply.here), reply.player, side, is_private=True)
    else:
        await access.require_to_play(reply)
        sitting = practice.Sitting(finished.board.for_next_game(), reply.player, side)
    level_up = isinstance(tap, taps.NextLevel)
    update = await practice.play_again(reply.services, finished, sitting, level_up=level_up)
    if finished.is_private:  # A private board gives its place to the new one.
        reply.move_on_from(finished.id)
    else:
        with suppress(Undelivered):
            await boards.answer_tap(reply, Update(finished))
    await boards.answer(reply, update)


@routes.tap(taps.Hint, taps.ConfirmHint)
async def hint(reply: Reply, tap: taps.BoardTap) -> None:
    async with boards.tapped_game(reply, tap.game_id) as game:
        game = hints.require_allowed(game, reply.player.id, tap.revision)
        if game.hint_has_a_price and isinstance(tap, taps.Hint):
            await boards.answer_tap(reply, Update(game), Draft(tap.revision, asks_about_hint=True))
            return
        if not reply.services.workers.is_ready:
            await boards.answer_tap(reply, Update(game), Draft(tap.revision, note=THINKING))
            await reply.services.workers.searches_ready.wait()
            await boards.answer_tap(reply, Update(game))  # The hint may yet be refused.
        await reply.acknowledge()
        move = await hints.give(reply.services, game, reply.player.id, tap.revision)
        draft = Draft(tap.revision, game.position.selection_for(move), move)
        await boards.answer_tap(reply, Update(game), draft)


@routes.tap(taps.Undo)
async def undo(reply: Reply, tap: taps.Undo) -> None:
    async with boards.tapped_game(reply, tap.game_id) as game:
        update = await practice.undo(reply.services, game, reply.player.id, tap.revision)
        await boards.answer_tap(reply, update, Draft(update.game.revision, note=UNDONE))
