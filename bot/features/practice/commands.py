"""Handles /ultimate and /quantum, and the buttons for another game, a hint and an undo."""

from contextlib import suppress

from discord import app_commands

from bot.chat import options
from bot.chat.board.draft import Draft
from bot.chat.board.presenter import presenter_of
from bot.chat.board.words import THINKING
from bot.chat.delivery import access, boards, threads
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.requests import Undelivered
from bot.chat.offers import Offer, Shelf
from bot.chat.options import choices
from bot.chat.post import Button
from bot.chat.routing import Routes
from bot.chat.taps import BoardTap
from bot.chat.words import names
from bot.features.practice import taps, wording
from bot.features.practice.play import hints, practice
from bot.features.practice.presenter import UntimedPresenter
from bot.game import games, servers
from bot.game.model.location import Board
from bot.game.round import Update
from bot.language import N_
from bot.language.families import family_name
from bot.rules import FAMILIES, Position, Quantum, Side, Ultimate, start
from bot.rules.levels import LADDERS, Level

LEVEL = N_("How well the computer plays (default: medium)")
SIDE = N_("X (default) moves first")
# Translators: Discord shows the choices True and False in English, here and everywhere.
PRIVATE = N_("True shows the game only to you")
LEVELS = {
    family: choices({level: names.LEVELS[level] for level in ladder})
    for family, ladder in LADDERS.items()
}
routes = Routes()


@routes.command(
    "ultimate",
    N_("Play Ultimate Tic-Tac-Toe against the computer"),
    level=LEVEL,
    side=SIDE,
    private=PRIVATE,
)
@app_commands.choices(level=LEVELS["ultimate"], side=options.SIDES)
async def ultimate(
    reply: Reply, level: str = "medium", side: str = "X", private: bool = False
) -> None:
    await play_computer(reply, Ultimate.start(), Level(level), Side(side), private=private)


@routes.command(
    "quantum",
    N_("Play Quantum Tic-Tac-Toe against the computer"),
    level=LEVEL,
    size=options.SIZE,
    side=SIDE,
    private=PRIVATE,
)
@app_commands.choices(level=LEVELS["quantum"], side=options.SIDES)
async def quantum(
    reply: Reply,
    level: str = "medium",
    size: options.Size = 3,
    side: str = "X",
    private: bool = False,
) -> None:
    await play_computer(reply, Quantum.start(size), Level(level), Side(side), private=private)


@routes.tap(taps.NewGame)
async def new_game(reply: Reply, tap: taps.NewGame) -> None:
    await play_computer(reply, start(tap.variant), tap.level, Side.X, only_one=True)


@routes.tap(taps.NewGameAtOwnLevel)
async def new_game_at_own_level(reply: Reply, tap: taps.NewGameAtOwnLevel) -> None:
    position = start(tap.variant)
    level = await practice.level_of(reply.services, reply.player.id, position.family)
    await play_computer(reply, position, level, Side.X, only_one=True)


@routes.tap(taps.PlayAgain, taps.NextLevel)
async def play_again(reply: Reply, tap: BoardTap) -> None:
    finished = await games.load(reply.services, tap.game_id)
    side = finished.require_player(reply.player.id)
    if finished.is_private or await is_practice_private(reply):
        sitting = practice.Sitting(Board.at(reply.here), reply.player, side, is_private=True)
    else:
        await access.require_to_play(reply)
        sitting = practice.Sitting(finished.board.for_next_game(), reply.player, side)
    is_same = isinstance(tap, taps.PlayAgain)
    update = await practice.play_again(reply.services, finished, sitting, is_same_level=is_same)
    if finished.is_private:  # A private board gives its place to the new one.
        reply.move_on_from(finished.id)
    else:
        with suppress(Undelivered):
            await boards.answer_tap(reply, Update(finished))
    await boards.answer(reply, update)


@routes.tap(taps.Hint, taps.ConfirmHint)
async def hint(reply: Reply, tap: BoardTap) -> None:
    async with boards.tapped_game(reply, tap.game_id) as game:
        game = hints.require_allowed(game, reply.player.id, tap.revision)
        if game.help_has_a_price and isinstance(tap, taps.Hint):
            mode = presenter_of(game)
            assert isinstance(mode, UntimedPresenter)
            question = mode.ask_about_hint, taps.ConfirmHint(game.id, tap.revision)
            await boards.answer_tap(reply, Update(game), Draft(tap.revision, question=question))
            return
        if not reply.services.workers.is_ready:
            await boards.answer_tap(reply, Update(game), Draft(tap.revision, note=THINKING))
            await reply.services.workers.searches_ready.wait()
            await boards.answer_tap(reply, Update(game))  # The hint may yet be refused.
        await reply.acknowledge()
        move = await hints.give(reply.services, game, reply.player.id, tap.revision)
        draft = Draft(tap.revision, game.position.selection_for(move), move)
        await boards.answer_tap(reply, Update(game), draft)


@routes.tap(taps.Undo, taps.ConfirmUndo)
async def undo(reply: Reply, tap: BoardTap) -> None:
    async with boards.tapped_game(reply, tap.game_id) as game:
        game = practice.require_undoable(game, reply.player.id, tap.revision)
        if game.help_has_a_price and isinstance(tap, taps.Undo):
            question = wording.ASK_ABOUT_UNDO, taps.ConfirmUndo(game.id, tap.revision)
            await boards.answer_tap(reply, Update(game), Draft(tap.revision, question=question))
            return
        update = await practice.undo(reply.services, game)
        await boards.answer_tap(reply, update, Draft(update.game.revision, note=wording.UNDONE))


async def offer(reply: Reply) -> Offer:
    buttons = []
    for family in FAMILIES:
        level = await practice.level_of(reply.services, reply.player.id, family)
        label = wording.GAME_AT_LEVEL(game=family_name(family), level=names.LEVELS[level]())
        smallest = options.chosen_position(family, None)
        buttons.append(Button(label, taps.NewGame(smallest.variant, level)))
    return Offer(Shelf.COMPUTER, buttons, wording.OFFER())


async def play_computer(
    reply: Reply,
    position: Position,
    level: Level,
    side: Side,
    *,
    private: bool = False,
    only_one: bool = False,
) -> None:
    board, note = Board.at(reply.here), None
    private = private or await is_practice_private(reply)
    if not private:
        await access.require_to_play(reply)
        board, note = await threads.board_for_new_game(reply)
    sitting = practice.Sitting(board, reply.player, side, private)
    update = await practice.begin(reply.services, sitting, position, level, only_one=only_one)
    await boards.answer(reply, update, Draft(update.game.revision, note=note))


async def is_practice_private(reply: Reply) -> bool:
    return (await servers.get(reply.services, reply.server_id)).private_practice
