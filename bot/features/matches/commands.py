"""/challenge and its buttons, offers of a draw, and Rematch."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import options, permissions
from bot.chat.board.draft import Draft
from bot.chat.delivery import access, boards, threads
from bot.chat.delivery.internals import picked_member
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.requests import Undelivered
from bot.chat.offers import Offer, Shelf
from bot.chat.options import chosen_position
from bot.chat.post import Button, Post
from bot.chat.routing import Routes
from bot.chat.taps import BoardTap
from bot.chat.words import explain
from bot.features.matches import deliveries, refusals, taps, wording
from bot.features.matches.model import Challenge
from bot.features.matches.play import challenges, results
from bot.features.matches.posts import challenge_post, choice_of_opponent
from bot.features.matches.refusals import FORCED_PRIVATE
from bot.features.practice.commands import play_computer
from bot.game import games
from bot.game.model.clock import Pace
from bot.game.model.refusals import OutOfDate, Refusal
from bot.game.model.seat import Player
from bot.game.model.urgency import Urgency
from bot.game.round import Update
from bot.language import N_, NP_, speaking
from bot.rules import Position, Side
from bot.rules.levels import Level

PACES = {
    Pace.BLITZ: NP_("choice", "blitz (30 seconds a move)"),
    Pace.LIVE: NP_("choice", "live (5 minutes a move)"),
    Pace.HOUR: NP_("choice", "hour (an hour a move)"),
    Pace.DAY: NP_("choice", "day (a day a move)"),
    Pace.SLOW: NP_("choice", "slow (3 days a move)"),
}
routes, during_play = Routes(), Routes(Urgency.CLOCK)


@routes.command(
    "challenge",
    N_("Challenge a member, or anyone, to a game"),
    opponent=N_("Leave this out to let anyone accept"),
    game=options.WHICH_GAME,
    size=options.SIZE,
    side=N_("Your side. Only games with random sides (the default) are rated"),
    pace=N_("The time for each move (default: day)"),
)
@app_commands.choices(
    game=options.GAMES,
    side=options.choices({"random": NP_("choice", "random")}) + options.SIDES,
    pace=options.choices(PACES),
)
async def challenge(
    reply: Reply,
    opponent: discord.User | discord.Member | None = None,
    game: str | None = None,
    size: options.Size | None = None,
    side: str = "random",
    pace: str = "day",
) -> None:
    own_side = None if side == "random" else Side(side)
    await _challenge(reply, opponent, chosen_position(game, size), own_side, Pace(pace))


@routes.member_menu("Challenge")
async def challenge_member(reply: Reply, opponent: discord.User | discord.Member) -> None:
    await _challenge(reply, opponent, chosen_position(None, None), None, Pace.DAY)


@routes.tap(taps.ChooseOpponent)
async def choose_opponent(reply: Reply, _tap: taps.ChooseOpponent) -> None:
    await reply.update(choice_of_opponent())


@routes.tap(taps.ChallengeChosen)
async def challenge_chosen(reply: Reply, _tap: taps.ChallengeChosen) -> None:
    opponent = picked_member(reply.interaction)
    await _challenge(reply, opponent, chosen_position(None, None), None, Pace.DAY)


async def offer(reply: Reply) -> Offer:
    """Nobody else is in the bot's own DM."""
    button = Button(wording.PLAY_A_FRIEND(), taps.ChooseOpponent())
    return Offer(Shelf.MORE, [] if reply.interaction.context.dm_channel else [button])


@routes.tap(taps.Accept)
async def accept(reply: Reply, tap: taps.Accept) -> None:
    async with _unless_closed(reply, tap.challenge_id):
        await _start_match(reply, tap.challenge_id, reply.tapped_id)


@routes.tap(taps.Decline)
async def decline(reply: Reply, tap: taps.Decline) -> None:
    async with _unless_closed(reply, tap.challenge_id):
        await challenges.decline(reply.services, tap.challenge_id, reply.player.id)
        await deliveries.show_challenge(reply, tap.challenge_id, reply.tapped_id)


@routes.tap(taps.Withdraw)
async def withdraw(reply: Reply, tap: taps.Withdraw) -> None:
    async with _unless_closed(reply, tap.challenge_id):
        await challenges.withdraw(reply.services, tap.challenge_id, reply.player.id)
        await deliveries.show_challenge(reply, tap.challenge_id, reply.tapped_id)


@during_play.tap(taps.OfferDraw, taps.AcceptDraw)
async def offer_draw(reply: Reply, tap: BoardTap) -> None:
    async with boards.tapped_game(reply, tap.game_id) as game:
        update = await results.offer_draw(reply.services, game, reply.player.id, tap.revision)
        await boards.answer_tap(reply, update)


@routes.tap(taps.Rematch)
async def rematch(reply: Reply, tap: taps.Rematch) -> None:
    async with reply.client.lock(f"rematch {tap.game_id}"):
        game = await games.load(reply.services, tap.game_id)
        offered = await challenges.rematch_offered_to(reply.services, game, reply.player.id)
        if offered is None:
            await _post(reply, *await challenges.offer_rematch(reply.services, game, reply.player))
            return
    await reply.acknowledge()
    await _start_match(reply, offered.id, offered.message_id)


@asynccontextmanager
async def _unless_closed(reply: Reply, challenge_id: str) -> AsyncIterator[None]:
    """If the challenge is already closed, say so and see that it stops looking live."""
    try:
        yield
    except OutOfDate as refusal:
        game = await challenges.match_of(reply.services, challenge_id)
        with suppress(Undelivered):
            if game and game.board.message_id == reply.tapped_id:
                await boards.answer_tap(reply, Update(game))
            else:
                await deliveries.show_challenge(reply, challenge_id, reply.tapped_id)
        await reply.private(explain(refusal))


async def _challenge(
    reply: Reply,
    opponent: discord.User | discord.Member | None,
    position: Position,
    side: Side | None,
    pace: Pace,
) -> None:
    if opponent and opponent == reply.client.user:
        await play_computer(reply, position, Level.MEDIUM, side or challenges.toss())
        return
    if reply.interaction.context.dm_channel:
        link = permissions.account_link(reply.interaction.application_id)
        raise Refusal(refusals.ONLY_US_HERE(link=link))
    await access.require_to_play(reply)
    target = await _target(reply, opponent) if opponent else None
    offered = await challenges.offer(
        reply.services,
        reply.here,
        reply.player,
        target,
        position.variant,
        side,
        pace,
    )
    await _post(reply, *offered)


async def _start_match(reply: Reply, challenge_id: str, message_id: int | None) -> None:
    await access.require_to_play(reply)
    board, note = await threads.board_for_new_game(reply)
    if board.is_token_only:  # A summary there could never be brought up to date.
        board = replace(board, message_id=message_id)
    else:
        board = replace(board, summary_id=message_id)
    update = await challenges.accept(reply.services, challenge_id, reply.player, board)
    with suppress(Undelivered):
        await deliveries.show_challenge(reply, challenge_id, message_id)
    await boards.answer(reply, update, Draft(update.game.revision, note=note))


async def _post(reply: Reply, challenge: Challenge, may_ping: bool) -> None:
    pings = [challenge.target.id] if may_ping and challenge.target else []
    async with reply.client.lock(challenge.id):
        with speaking(await deliveries.language_of(reply, challenge)):
            post = replace(challenge_post(challenge), pings=pings)
        try:
            message_id = await reply.public(post)
        except Undelivered:
            await challenges.record_posting(reply.services, challenge, None)
            raise
        if reply.token.is_forced_private:
            await challenges.discard(reply.services, challenge)
            await reply.edit(reply.channel_id, message_id, Post(FORCED_PRIVATE()))
        else:
            await challenges.record_posting(reply.services, challenge, message_id)


async def _target(reply: Reply, opponent: discord.User | discord.Member) -> Player:
    if opponent.bot:
        raise Refusal(refusals.NO_BOTS)
    channel = reply.interaction.channel
    if isinstance(opponent, discord.Member):
        if not await access.can_see(reply, opponent.id, channel, opponent.resolved_permissions):
            raise Refusal(refusals.CANNOT_SEE)
    elif not reply.here.is_token_only:
        raise Refusal(refusals.NOT_A_MEMBER)
    elif _is_outside_the_dm(reply, opponent):
        raise Refusal(refusals.NOT_IN_THIS_CHAT)
    return reply.as_player(opponent)


def _is_outside_the_dm(reply: Reply, user: discord.User) -> bool:
    """Discord need not list who is in one."""
    channel = reply.interaction.channel
    listed = channel.recipients if isinstance(channel, discord.DMChannel) else []
    return bool(listed) and user not in (reply.interaction.user, *listed)
