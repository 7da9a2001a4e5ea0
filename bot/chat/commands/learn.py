"""/learn."""

from collections.abc import Callable

from discord import app_commands

from bot.chat import options, taps
from bot.chat.delivery.access import WordedRefusal
from bot.chat.delivery.reply import Reply
from bot.chat.post import Post
from bot.chat.posts import lessons as posts
from bot.chat.routing import Routes
from bot.model.lessons import LESSONS
from bot.rules import Square
from bot.text import commands, failures

routes = Routes()


@routes.command("learn", commands.LEARN, game=commands.LEARN_GAME)
@app_commands.choices(game=options.GAMES)
async def learn(reply: Reply, game: str | None = None) -> None:
    if game is None:
        await reply.private(posts.choice())
    else:
        await show_step(reply, taps.ShowStep(game, 0))


@routes.tap(taps.ShowStep)
async def show_step(reply: Reply, tap: taps.ShowStep) -> None:
    await _show(reply, tap, lambda: posts.question(tap.family, tap.number))


@routes.tap(taps.SelectInLesson)
async def select(reply: Reply, tap: taps.SelectInLesson) -> None:
    await _show(
        reply, tap, lambda: posts.question(tap.family, tap.number, Square.parse(tap.square))
    )


@routes.tap(taps.MoveInLesson)
async def answer(reply: Reply, tap: taps.MoveInLesson) -> None:
    await _show(reply, tap, lambda: posts.answered(tap.family, tap.number, tap.move))


async def _show(reply: Reply, tap: taps.LessonTap, draw: Callable[[], Post]) -> None:
    if not 0 <= tap.number < len(LESSONS.get(tap.family, ())):
        raise WordedRefusal(failures.UNKNOWN_TAP())
    await reply.update(await reply.services.workers.quick(draw))
