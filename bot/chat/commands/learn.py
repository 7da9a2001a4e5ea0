"""/learn."""

from discord import ButtonStyle, app_commands

from bot.ai import Level
from bot.chat.commands.challenges import FAMILIES
from bot.chat.delivery.reply import Reply
from bot.chat.post import Button, Post, Row, tap
from bot.chat.posts import families, words
from bot.chat.posts.pad import Taps
from bot.chat.routing import UNKNOWN_TAP, Routes
from bot.pictures import draw_board
from bot.play.lessons import LESSONS
from bot.play.refusals import Refusal
from bot.rules import Move, Square

routes = Routes()

_CHOICE = Post(
    "**Which game would you like to learn?** Each takes two or three minutes.\n"
    "**Ultimate:** nine boards in one, where each move decides where your opponent plays.\n"
    "**Quantum:** every mark is in two squares at once, until it collapses.",
    rows=[
        [Button(name.capitalize(), tap("lesson", name, 0), ButtonStyle.primary) for name in LESSONS]
    ],
)


@routes.command("learn", "A two-minute lesson, played on real boards")
@app_commands.describe(game="Which game")
@app_commands.choices(game=FAMILIES)
async def learn(reply: Reply, game: str | None = None) -> None:
    if game is None:
        await reply.private(_CHOICE)
    else:
        await show_step(reply, game, 0)


@routes.tap("lesson")
async def show_step(reply: Reply, family: str, number: int) -> None:
    _require_step(family, number)
    await reply.update(await reply.services.workers.quick(lambda: _question(family, number)))


@routes.tap("lesson-select")
async def select(reply: Reply, family: str, number: int, square: str) -> None:
    _require_step(family, number)
    selected = Square.parse(square)
    await reply.update(
        await reply.services.workers.quick(lambda: _question(family, number, selected))
    )


@routes.tap("lesson-move")
async def answer(reply: Reply, family: str, number: int, played: str) -> None:
    _require_step(family, number)
    move = LESSONS[family][number].position.parse(played)
    await reply.update(await reply.services.workers.quick(lambda: _answered(family, number, move)))


def _require_step(family: str, number: int) -> None:
    if not 0 <= number < len(LESSONS.get(family, ())):
        raise Refusal(UNKNOWN_TAP)


def _heading(family: str, number: int) -> str:
    steps = LESSONS[family]
    return f"### {family.capitalize()}, {number + 1} of {len(steps)}: {steps[number].title}"


def _question(family: str, number: int, selected: Square | None = None, fault: str = "") -> Post:
    step = LESSONS[family][number]
    taps = Taps(
        play=lambda move: tap("lesson-move", family, number, move),
        select=lambda square: tap("lesson-select", family, number, square),
        back=tap("lesson", family, number),
    )
    pad = families.pad(step.position, taps, selected)
    rows: list[Row] = [*pad.rows, [pad.back]] if pad.back else pad.rows
    text = words.lines(_heading(family, number), step.task, fault and f"> **Not quite.** {fault}")
    return Post(text, draw_board(step.position, selected=selected), rows)


def _answered(family: str, number: int, move: Move) -> Post:
    step = LESSONS[family][number]
    if fault := step.judge(move):
        return _question(family, number, fault=fault)
    onward = Button("Next", tap("lesson", family, number + 1), ButtonStyle.success)
    if number + 1 == len(LESSONS[family]):
        first_game = tap("new", step.position.variant, Level.EASY)
        onward = Button("Play an easy game", first_game, ButtonStyle.success)
    text = words.lines(_heading(family, number), f"**Yes!** {step.moral}")
    return Post(text, draw_board(step.position.play(move)), [[onward]])
