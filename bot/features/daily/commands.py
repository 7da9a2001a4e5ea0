"""Handles /daily, and the buttons that play it, share it and stop its reminder."""

from discord import app_commands

from bot.chat import options
from bot.chat.delivery import access, boards
from bot.chat.delivery.reply import Reply
from bot.chat.offers import Offer
from bot.chat.routing import Routes
from bot.features.daily import refusals, taps
from bot.features.daily.play import attempts, reminders
from bot.features.daily.posts import shared_result, todays_offer
from bot.features.daily.wording import preference
from bot.game import games
from bot.game.model.refusals import Refusal
from bot.game.model.urgency import Urgency
from bot.language import N_, speaking
from bot.rules.daily import MAIN_DAILY

WHICH_DAILY = N_("Which game's Daily (default: ultimate)")
routes, to_the_board = Routes(), Routes(Urgency.CLOCK)


@to_the_board.command(
    "daily",
    N_("Play today's Daily: one attempt, the same game for everyone"),
    game=WHICH_DAILY,
)
@app_commands.choices(game=options.GAMES)
async def play_by_command(reply: Reply, game: str = MAIN_DAILY) -> None:
    await _play(reply, game)


@to_the_board.tap(taps.PlayDaily)
async def play_by_button(reply: Reply, _tap: taps.PlayDaily) -> None:
    await _play(reply, MAIN_DAILY)


@to_the_board.tap(taps.PlayChosenDaily, taps.PlayAnnouncedDaily)
async def play_chosen(reply: Reply, tap: taps.DailyTap) -> None:
    await _play(reply, tap.family)


@to_the_board.tap(taps.PlayRemindedDaily)
async def play_reminded(reply: Reply, tap: taps.PlayRemindedDaily) -> None:
    await _play(reply, tap.family, tap.server_id)


@routes.tap(taps.Share)
async def share(reply: Reply, tap: taps.Share) -> None:
    services, player = reply.services, reply.player
    async with reply.client.lock(tap.game_id):
        game = await games.load(services, tap.game_id)
        attempt, report = await attempts.result_to_share(services, game, reply.server_id, player.id)
        if not access.member_may_post(reply):
            raise Refusal(refusals.MAY_NOT_SHARE)
        with speaking(await reply.public_language()):
            post = shared_result(attempt, player, report)
        await reply.public(post)
        await attempts.record_shared(services, attempt, reply.server_id)


@routes.tap(taps.StopReminders)
async def stop_reminders(reply: Reply, _tap: taps.StopReminders) -> None:
    await reminders.stop(reply.services, reply.player.id)
    await reply.private(preference(None))


async def offer(reply: Reply) -> Offer:
    return todays_offer(await attempts.current(reply.services, reply.server_id, reply.player.id))


async def _play(reply: Reply, family: str, reminded_by: int | None = None) -> None:
    services, player = reply.services, reply.player
    await games.admit_return(services, player.id)
    if reply.interaction.context.dm_channel and reminded_by is None:
        reminder = await reminders.find(services, player.id)
        reminded_by = reminder.server_id if reminder else None
    counts_in = reminded_by if reminded_by and await access.is_member(reply, reminded_by) else None
    update = await attempts.begin(services, reply.here, player, family, counts_in=counts_in)
    await boards.answer(reply, update)
