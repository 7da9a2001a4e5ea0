"""Handles /block, and the buttons that block and unblock."""

import discord

from bot.chat.delivery.reply import Reply
from bot.chat.routing import Routes
from bot.features.blocks import play, posts, refusals, taps
from bot.game import games
from bot.game.model.refusals import Refusal
from bot.game.model.seat import FORGOTTEN, Player
from bot.language import N_

routes = Routes(serves_the_banned=True)


@routes.command(
    "block",
    N_("Stop a member from pinging you or playing you. They aren't told"),
    player=N_("Leave this out to list those you have blocked"),
)
async def block(reply: Reply, player: discord.User | discord.Member | None = None) -> None:
    if player is None:
        await _list(reply, 0)
    elif player.bot or player.id == reply.player.id:
        raise Refusal(refusals.NOT_ONESELF)
    else:
        await _block(reply, reply.as_player(player))


@routes.tap(taps.BlockOpponent)
async def block_opponent(reply: Reply, tap: taps.BlockOpponent) -> None:
    game = await games.load(reply.services, tap.game_id)
    opponent = game.player(game.require_player(reply.player.id).other)
    if opponent is None or opponent.id == FORGOTTEN:
        raise Refusal(refusals.ERASED)
    await _block(reply, opponent)


@routes.tap(taps.Unblock)
async def unblock(reply: Reply, tap: taps.Unblock) -> None:
    await play.unblock(reply.services, reply.player.id, tap.block_id)
    await _list(reply, 0)


@routes.tap(taps.TurnBlocks)
async def turn_page(reply: Reply, tap: taps.TurnBlocks) -> None:
    await _list(reply, tap.number)


async def _block(reply: Reply, other: Player) -> None:
    await play.block(reply.services, reply.player.id, other)
    await reply.private(posts.blocked(other))


async def _list(reply: Reply, number: int) -> None:
    await reply.update(posts.listing(await play.made_by(reply.services, reply.player.id), number))
