"""Handles /learn and /help, and the Rules button."""

from discord import app_commands

from bot.chat import options
from bot.chat.delivery.reply import Reply
from bot.chat.offers import Offer, Shelf
from bot.chat.post import Sketch, taps_in
from bot.chat.routing import Routes
from bot.chat.taps import BackToGame, LearnGame, ShowRules
from bot.features.lessons import posts, taps, wording
from bot.features.lessons.model import LESSONS
from bot.features.lessons.posts import StepPosts, overview
from bot.game import games
from bot.game.model import refusals
from bot.game.model.refusals import Refusal
from bot.language import N_
from bot.language.families import guide_to
from bot.rules import FAMILIES, Square

HELP = N_("The commands, and the rules in brief")
routes = Routes()


@routes.command("learn", N_("A two-minute lesson, played on real boards"), game=N_("Which game"))
@app_commands.choices(game=options.GAMES)
async def learn(reply: Reply, game: str | None = None) -> None:
    if game is None:
        await reply.private(posts.choice())
    else:
        await show_step(reply, taps.ShowStep(game, 0))


@routes.tap(taps.ChooseLesson)
async def choose_lesson(reply: Reply, _tap: taps.ChooseLesson) -> None:
    await reply.update(posts.choice())


@routes.tap(LearnGame)
async def learn_game(reply: Reply, tap: LearnGame) -> None:
    game = await games.load(reply.services, tap.game_id)
    game.require_visible(reply.player.id, reply.channel_id)
    step = StepPosts(game.position.family, 0, game.id, await reply.prefers_text())
    await _show(reply, step.question())


@routes.tap(taps.ShowStep)
async def show_step(reply: Reply, tap: taps.ShowStep) -> None:
    await _show(reply, (await _step(reply, tap)).question())


@routes.tap(taps.SelectInLesson)
async def select(reply: Reply, tap: taps.SelectInLesson) -> None:
    await _show(reply, (await _step(reply, tap)).question(Square.parse(tap.square)))


@routes.tap(taps.MoveInLesson)
async def answer(reply: Reply, tap: taps.MoveInLesson) -> None:
    await _show(reply, (await _step(reply, tap)).answered(tap.move))


@routes.command("help", HELP)
async def show_help(reply: Reply) -> None:
    await reply.private(overview(reply.interaction.application_id, *reply.client.policies))


@routes.tap(taps.ShowPrivacy)
async def show_privacy(reply: Reply, _tap: taps.ShowPrivacy) -> None:
    await reply.private(wording.PRIVACY_STATEMENT())


@routes.tap(ShowRules)
async def show_rules(reply: Reply, tap: ShowRules) -> None:
    await reply.private(
        guide_to(tap.family).rules() if tap.family in FAMILIES else refusals.UNKNOWN_TAP()
    )


async def offer(_reply: Reply) -> Offer:
    return Offer(Shelf.MORE, [posts.button()], wording.OFFER())


async def _step(reply: Reply, tap: taps.LessonTap) -> StepPosts:
    """Each step takes its way back to a game from the step before."""
    if not 0 <= tap.number < len(LESSONS.get(tap.family, ())):
        raise Refusal(refusals.UNKNOWN_TAP)
    shown = taps_in(reply.interaction.message) if reply.interaction.message else ()
    game_id = next((each.game_id for each in shown if isinstance(each, BackToGame)), None)
    return StepPosts(tap.family, tap.number, game_id, await reply.prefers_text())


async def _show(reply: Reply, sketch: Sketch) -> None:
    await reply.update(await reply.draw_privately(sketch))
