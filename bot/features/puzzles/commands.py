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
from bot.features.puzzles.model import OwnPuzzle
from bot.features.puzzles.play import choosing, own
from bot.game import games
from bot.language import N_, NP_
from bot.language.families import guide_to
from bot.rules import FAMILIES

routes = Routes()


_SOURCES = {
    "all": NP_("choice", "all (rated, at your level)"),
    "mine": NP_("choice", "mine (wins that you let go in your own games)"),
}


@routes.command(
    "puzzle",
    N_("Find a forced win, in a puzzle at your level"),
    game=options.WHICH_GAME,
    source=N_("Where it comes from (default: all)"),
)
@app_commands.choices(game=options.GAMES, source=options.choices(_SOURCES))
async def puzzle(reply: Reply, game: str = "", source: str = "all") -> None:
    await (_begin_own(reply, game) if source == "mine" else _begin(reply, game or FAMILIES[0]))


@routes.tap(taps.NewPuzzle)
async def new_puzzle(reply: Reply, tap: taps.NewPuzzle) -> None:
    await _begin(reply, tap.family)


@routes.tap(taps.NextPuzzle)
async def next_puzzle(reply: Reply, tap: taps.NextPuzzle) -> None:
    finished = await games.load(reply.services, tap.game_id)
    if isinstance(finished, OwnPuzzle):
        update = await own.begin(reply.services, reply.here, reply.player, "")
    else:
        family = finished.position.family
        update = await choosing.begin(reply.services, reply.here, reply.player, family)
    if finished.ending:
        reply.move_on_from(finished.id)
    await boards.answer(reply, update)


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


async def _begin_own(reply: Reply, family: str) -> None:
    await boards.answer(reply, await own.begin(reply.services, reply.here, reply.player, family))
