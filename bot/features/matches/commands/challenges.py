"""Handles /challenge and its buttons, and a Rematch that is one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import options, permissions
from bot.chat.board.draft import Draft
from bot.chat.delivery import access, boards, threads
from bot.chat.delivery.internals import picked_member
from bot.chat.delivery.places.token_only import seat_key
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.requests import Undelivered
from bot.chat.offers import Offer, Shelf
from bot.chat.options import chosen_position
from bot.chat.post import Button, Post
from bot.chat.routing import Routes
from bot.chat.words import explain, names
from bot.features.matches import deliveries, posts, refusals, taps
from bot.features.matches.model.challenge import Challenge
from bot.features.matches.model.match import SERIES_LENGTHS, Terms
from bot.features.matches.play import challenges, pool
from bot.features.matches.refusals import FORCED_PRIVATE
from bot.features.matches.wording import challenges as wording
from bot.features.practice.commands import play_computer
from bot.game import games
from bot.game.model.clock import Pace
from bot.game.model.refusals import UNKNOWN_TAP, OutOfDate, Refusal
from bot.game.model.seat import Player
from bot.game.round import Update
from bot.language import N_, NP_, speaking
from bot.rules import Side, start
from bot.rules.levels import Level

PACES = {
    Pace.BLITZ: NP_("choice", "blitz (30 seconds a move)"),
    Pace.LIVE: NP_("choice", "live (5 minutes a move)"),
    Pace.HOUR: NP_("choice", "hour (an hour a move)"),
    Pace.DAY: NP_("choice", "day (a day a move)"),
    Pace.SLOW: NP_("choice", "slow (3 days a move)"),
    Pace.THREE_MINUTES: NP_("choice", "3+3 (3 minutes each, and 3 more seconds a turn)"),
    Pace.TEN_MINUTES: NP_("choice", "10+5 (10 minutes each, and 5 more seconds a turn)"),
}
_USUAL_TERMS = Terms(chosen_position(None, None).variant, Pace.DAY)
routes = Routes()


@routes.command(
    "challenge",
    N_("Challenge a member, or anyone, to a game"),
    opponent=N_("Leave this out to let anyone accept"),
    game=options.WHICH_GAME,
    size=options.SIZE,
    side=N_("Your side. Only games with random sides (the default) are rated"),
    pace=N_("The time for each move (default: day)"),
    games=N_("More than 1 (default) is a series, in which sides alternate"),
    anywhere=N_("True looks for an opponent in every server"),
)
@app_commands.choices(
    game=options.GAMES,
    side=options.choices({"random": NP_("choice", "random")}) + options.SIDES,
    pace=options.choices(PACES),
)
@app_commands.choices(games=[app_commands.Choice(name=str(n), value=n) for n in SERIES_LENGTHS])
async def challenge(
    reply: Reply,
    opponent: discord.User | discord.Member | None = None,
    game: str | None = None,
    size: options.Size | None = None,
    side: str = "random",
    pace: str = "day",
    games: int = 1,
    anywhere: bool = False,
) -> None:
    own_side = None if side == "random" else Side(side)
    if anywhere and (opponent or own_side):
        raise Refusal(refusals.ANYWHERE_ALONE)
    terms = Terms(chosen_position(game, size).variant, Pace(pace), games)
    await _challenge(reply, opponent, terms, own_side, looks=0 if anywhere else None)


@routes.member_menu("Challenge")
async def challenge_member(reply: Reply, opponent: discord.User | discord.Member) -> None:
    await _challenge(reply, opponent, _USUAL_TERMS, None)


@routes.tap(taps.ChooseOpponent)
async def choose_opponent(reply: Reply, _tap: taps.ChooseOpponent) -> None:
    await reply.update(posts.choice_of_opponent(_USUAL_TERMS))


@routes.tap(taps.ChallengeChosen)
async def challenge_chosen(reply: Reply, _tap: taps.ChallengeChosen) -> None:
    await _challenge(reply, picked_member(reply.interaction), _USUAL_TERMS, None)


@routes.tap(taps.LookAnywhere)
async def look_anywhere(reply: Reply, tap: taps.LookAnywhere) -> None:
    if tap.games not in SERIES_LENGTHS:
        raise Refusal(UNKNOWN_TAP)
    terms = Terms(start(tap.variant).variant, tap.pace, tap.games)
    await _challenge(reply, None, terms, None, looks=pool.WIDEST)


@routes.tap(taps.SayReady)
async def say_ready(reply: Reply, tap: taps.SayReady) -> None:
    async with _unless_closed(reply, tap.challenge_id), reply.client.lock(tap.challenge_id):
        own = await pool.require_own(reply.services, tap.challenge_id, reply.player.id)
        # It is mended first, as this could otherwise overwrite the game that follows at once.
        with speaking(await deliveries.language_of(reply, own)), suppress(Undelivered):
            await reply.edit(reply.channel_id, reply.tapped_id or 0, posts.challenge_post(own))
        _keep_token(reply)
        await pool.confirm(reply.services, own)


async def offer(reply: Reply) -> Offer:
    """Nobody else is in the bot's own DM."""
    if reply.interaction.context.dm_channel:
        return Offer(Shelf.MORE, [posts.look_anywhere(_USUAL_TERMS)])
    return Offer(Shelf.MORE, [Button(wording.PLAY_A_FRIEND(), taps.ChooseOpponent())])


@routes.tap(taps.Accept)
async def accept(reply: Reply, tap: taps.Accept) -> None:
    async with _unless_closed(reply, tap.challenge_id):
        await access.require_to_play(reply)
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


@routes.tap(taps.Rematch)
async def rematch(reply: Reply, tap: taps.Rematch) -> None:
    async with reply.client.lock(f"rematch {tap.game_id}"):
        game = await games.load(reply.services, tap.game_id)
        offered = await challenges.rematch_offered_to(reply.services, game, reply.player.id)
        if offered is None:
            await _post(reply, *await challenges.offer_rematch(reply.services, game, reply.player))
            return
    await reply.acknowledge()
    await access.require_to_play(reply)
    await _start_match(reply, offered.id, offered.message_id)


@asynccontextmanager
async def _unless_closed(reply: Reply, challenge_id: str) -> AsyncIterator[None]:
    """If the challenge is already closed, say so and see that it stops looking live."""
    try:
        yield
    except OutOfDate as refusal:
        game = await challenges.match_of(reply.services, challenge_id)
        with suppress(Undelivered):
            if game and reply.tapped_id in (board.message_id for board in game.boards):
                await boards.answer_tap(reply, Update(game))
            else:
                await deliveries.show_challenge(reply, challenge_id, reply.tapped_id)
        await reply.private(explain(refusal))


async def _challenge(
    reply: Reply,
    opponent: discord.User | discord.Member | None,
    terms: Terms,
    side: Side | None,
    *,
    looks: int | None = None,
) -> None:
    """With `looks` it waits for an opponent anywhere, as widely as after that many."""
    services, here, player = reply.services, reply.here, reply.player
    if opponent and opponent == reply.client.user:
        await play_computer(reply, start(terms.variant), Level.MEDIUM, side or challenges.toss())
        return
    if reply.interaction.context.dm_channel and looks is None:
        link = permissions.account_link(reply.interaction.application_id)
        raise Refusal(refusals.ONLY_US_HERE(link=link))
    await access.require_to_play(reply)
    if opponent:
        target = await _target(reply, opponent)
        await _post(reply, *await challenges.offer(services, here, player, target, terms, side))
        return
    # Or two that are made together could each miss the other.
    async with reply.client.lock(f"open challenges {here.channel_id}"):
        if met := await challenges.meeting(services, here, player.id, terms, side):
            with suppress(Refusal):  # It has just closed, or its challenger has no room.
                await _start_match(reply, met.id, met.message_id, met=met.challenger)
                return
        if looks is None:
            await _post(reply, *await challenges.offer(services, here, player, None, terms, side))
        else:
            await _wait_anywhere(reply, terms, looks)


async def _wait_anywhere(reply: Reply, terms: Terms, looks: int) -> None:
    services, player = reply.services, reply.player
    board, _note = await threads.board_for_new_game(reply)
    wait = await pool.wait_for(services, player.id, terms, board)
    own, _ = await challenges.offer(services, reply.here, player, None, terms, None, wait=wait)
    others = await pool.other_terms(services, own)
    _keep_token(reply)
    await _post(reply, own, False, looks)
    if others:
        await reply.private(posts.other_terms(others))


def _keep_token(reply: Reply) -> None:
    """The game will begin with no interaction of theirs to show it."""
    if reply.here.is_token_only:
        reply.client.tokens.hold(seat_key(reply.here, reply.player.id), reply.token)


async def _start_match(
    reply: Reply, challenge_id: str, message_id: int | None, *, met: Player | None = None
) -> None:
    board, note = await threads.board_for_new_game(reply)
    board = board.following(message_id)
    update = await challenges.accept(reply.services, challenge_id, reply.player, board)
    with suppress(Undelivered):
        if met:
            await reply.private(wording.MET(name=names.name(met)))
        await deliveries.show_challenge(reply, challenge_id, message_id)
    await boards.answer(reply, update, Draft(update.game.revision, note=note))


async def _post(reply: Reply, challenge: Challenge, may_ping: bool, looks: int = 0) -> None:
    pings = [challenge.target.id] if may_ping and challenge.target else []
    async with reply.client.lock(challenge.id):
        with speaking(await deliveries.language_of(reply, challenge)):
            post = replace(posts.challenge_post(challenge), pings=pings)
        try:
            message_id = await reply.public(post)
        except Undelivered:
            await challenges.record_posting(reply.services, challenge, None)
            raise
        if reply.token.is_forced_private:
            await challenges.discard(reply.services, challenge)
            await reply.edit(reply.channel_id, message_id, Post(FORCED_PRIVATE()))
        else:
            await challenges.record_posting(reply.services, challenge, message_id, looks)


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
