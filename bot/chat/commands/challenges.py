"""/challenge, its buttons, and Rematch."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.ai import Level
from bot.chat.commands import playing
from bot.chat.delivery import access, boards, summaries, threads
from bot.chat.delivery.calls import Undelivered
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.reply import Reply
from bot.chat.posts import families, words
from bot.chat.posts.board import Draft
from bot.chat.posts.challenge import challenge_post
from bot.chat.routing import Routes
from bot.model.game import Pace, Player
from bot.play import challenges, games
from bot.play.refusals import OutOfDate, Refusal
from bot.rules import Position, Quantum, Side, Ultimate
from bot.store.challenges import Challenge

routes = Routes()

FAMILIES = [app_commands.Choice(name=family, value=family) for family in families.RULES]
_SIDES = [app_commands.Choice(name="random", value="random"), *playing.SIDES]
_PACES = [
    app_commands.Choice(name=f"{pace} ({time})", value=pace.value)
    for pace, time in words.PACES.items()
]


@routes.command("challenge", "Challenge a member, or anyone, to a game")
@app_commands.guild_only()
@app_commands.describe(
    opponent="Leave this out to let anyone accept",
    game="Which game (default: ultimate)",
    size=playing.SIZE_HELP,
    side="Your side. Only games with random sides (the default) are rated",
    pace="The time for each move (default: day)",
)
@app_commands.choices(game=FAMILIES, side=_SIDES, pace=_PACES)
async def challenge(
    reply: Reply,
    opponent: discord.User | discord.Member | None = None,
    game: str | None = None,
    size: playing.Size | None = None,
    side: str = "random",
    pace: str = "day",
) -> None:
    position = _position(game, size)
    own_side = None if side == "random" else Side(side)
    if opponent and opponent == reply.client.user:
        await playing.play_computer(reply, position, Level.MEDIUM, own_side or challenges.toss())
        return
    await access.require_to_play(reply)
    target = await _target(reply, opponent) if opponent else None
    offered = await challenges.offer(
        reply.services,
        reply.server_id,
        reply.channel_id,
        reply.player,
        target,
        position.variant,
        own_side,
        Pace(pace),
    )
    await _post(reply, *offered)


@routes.tap("rematch")
async def rematch(reply: Reply, game_id: str, _revision: int) -> None:
    async with reply.client.lock(f"rematch {game_id}"):
        game = await games.load(reply.services, game_id)
        offered = await challenges.rematch_offered_to(reply.services, game, reply.player.id)
        if offered is None:
            await _post(reply, *await challenges.offer_rematch(reply.services, game, reply.player))
            return
    await reply.acknowledge()
    await _start_match(reply, offered.id, offered.message_id)


@routes.tap("accept")
async def accept(reply: Reply, challenge_id: str) -> None:
    async with _answering(reply, challenge_id):
        await _start_match(reply, challenge_id, reply.tapped_id)


@routes.tap("decline")
async def decline(reply: Reply, challenge_id: str) -> None:
    async with _answering(reply, challenge_id):
        await challenges.decline(reply.services, challenge_id, reply.player.id)
        await summaries.show_challenge(reply, challenge_id, reply.tapped_id)


@routes.tap("withdraw")
async def withdraw(reply: Reply, challenge_id: str) -> None:
    async with _answering(reply, challenge_id):
        await challenges.withdraw(reply.services, challenge_id, reply.player.id)
        await summaries.show_challenge(reply, challenge_id, reply.tapped_id)


@asynccontextmanager
async def _answering(reply: Reply, challenge_id: str) -> AsyncIterator[None]:
    """If the challenge is already closed, says so and sees that it stops looking live."""
    try:
        yield
    except OutOfDate as refusal:
        await reply.private(str(refusal))
        with suppress(Undelivered):
            await summaries.show_challenge(Messenger(reply.client), challenge_id, reply.tapped_id)


async def _start_match(reply: Reply, challenge_id: str, message_id: int | None) -> None:
    await access.require_to_play(reply)
    place, note = await threads.place_for(reply)
    place = replace(place, summary_id=message_id)
    game = await challenges.accept(reply.services, challenge_id, reply.player, place)
    with suppress(Undelivered):
        await summaries.show_challenge(reply, challenge_id, message_id)
    await boards.advance(reply, game, draft=Draft(game.revision, note=note))


async def _post(reply: Reply, challenge: Challenge, may_ping: bool) -> None:
    pings = [challenge.target.id] if may_ping and challenge.target else []
    async with reply.client.lock(challenge.id):
        try:
            message_id = await reply.public(replace(challenge_post(challenge), pings=pings))
        except Undelivered:
            await challenges.record_posting(reply.services, challenge, None)
            raise
        await challenges.record_posting(reply.services, challenge, message_id)


def _position(family: str | None, size: int | None) -> Position:
    if family == "ultimate" and size:
        raise Refusal("Ultimate has one size. Leave `size` out, or choose `game: quantum`.")
    return Quantum.start(size or 3) if size or family == "quantum" else Ultimate.start()


async def _target(reply: Reply, opponent: discord.User | discord.Member) -> Player:
    if opponent.bot:
        raise Refusal("Other bots can't play. Challenge me for a game against the computer.")
    if not isinstance(opponent, discord.Member):
        raise Refusal("They aren't a member of this server.")
    channel = reply.interaction.channel
    if not await access.can_see(reply, opponent.id, channel, opponent.resolved_permissions):
        raise Refusal("They can't see this channel. Challenge them in one that they can.")
    return Player(opponent.id, opponent.display_name)
