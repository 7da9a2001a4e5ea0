"""Handles /puzzle, and the buttons after one."""

from discord import app_commands

from bot.chat import options
from bot.chat.delivery import boards
from bot.chat.delivery.reply import Reply
from bot.chat.offers import Offer, Shelf
from bot.chat.post import Button
from bot.chat.routing import Routes
from bot.chat.taps import Family
from bot.features.puzzles import posts, taps
from bot.features.puzzles.play import choosing
from bot.game import games
from bot.language import N_
from bot.language.families import guide_to
from bot.rules import FAMILIES

routes = Routes()


@routes.command(
    "puzzle", N_("Find a forced win, in a puzzle at your level"), game=options.WHICH_GAME
)
@app_commands.choices(game=options.GAMES)
async def puzzle(reply: Reply, game: str = FAMILIES[0]) -> None:
    await _begin(reply, game)


@routes.tap(taps.NewPuzzle)
async def new_puzzle(reply: Reply, tap: taps.NewPuzzle) -> None:
    await _begin(reply, tap.family)


@routes.tap(taps.NextPuzzle)
async def next_puzzle(reply: Reply, tap: taps.NextPuzzle) -> None:
    finished = await games.load(reply.services, tap.game_id)
    if finished.ending:
        reply.move_on_from(finished.id)
    await _begin(reply, finished.position.family)


@routes.tap(taps.RetryPuzzle)
async def try_again(reply: Reply, tap: taps.RetryPuzzle) -> None:
    missed = await games.load(reply.services, tap.game_id)
    update = await choosing.try_again(reply.services, missed, reply.here, reply.player)
    reply.move_on_from(missed.id)
    await boards.answer(reply, update)


@routes.tap(taps.OpenSolution)
async def open_solution(reply: Reply, tap: taps.OpenSolution) -> None:
    await turn_solution(reply, taps.TurnSolution(tap.game_id, 1))


@routes.tap(taps.TurnSolution)
async def turn_solution(reply: Reply, tap: taps.TurnSolution) -> None:
    services = reply.services
    found = await choosing.solution(
        services, await games.load(services, tap.game_id), reply.player.id
    )
    post = await reply.draw_privately(posts.step(found, tap.moves))
    await reply.update_game(tap.game_id, post)


async def offer(_reply: Reply) -> Offer:
    buttons = [
        Button(guide_to(family).puzzle_name(), taps.NewPuzzle(Family(family)))
        for family in FAMILIES
    ]
    return Offer(Shelf.PUZZLES, buttons)


async def _begin(reply: Reply, family: str) -> None:
    update = await choosing.begin(reply.services, reply.here, reply.player, family)
    await boards.answer(reply, update)
