"""Playing the Daily in tests."""

import csv
import io
import random
import re
from dataclasses import replace

from bot import ai
from bot.game import games, round
from bot.game.model.game import Ending
from bot.rules import Side
from tests.simulated.world import answer


def first_legal(position):
    return position.legal_moves[0]


def at_random(seed):
    return lambda position: random.Random(f"{seed} {position.record}").choice(position.legal_moves)


def strongly(position):
    return ai.choose(position, ai.Level.HARD, 0).move


async def begin(world, member, channel=None):
    return answer(await member.slash(channel or world.channel, "daily"))


async def play_on(world, member, board, pick=first_legal, moves=99):
    """Tap out some moves, or all of them. Returns the private message as it then is."""
    for _ in range(moves):
        position = world.position(world.reread(board))
        if position.outcome:
            break
        await world.tap_move(member, world.reread(board), pick(position))
    return world.reread(board)


async def play(world, member, pick=first_legal, channel=None):
    return await play_on(world, member, await begin(world, member, channel), pick)


async def board_text(world, member, board="today", channel=None):
    return answer(await member.slash(channel or world.channel, "leaderboard", board=board)).content


def score_of(world, board):
    return world.position(board).score(Side.X)


async def scored(world, member, score):
    """A Daily that was won with that score, without the time that playing one takes."""
    await begin(world, member)
    (attempt,) = [g for g in await games.open_for(world.services, member.id) if g.is_private]
    won = replace(attempt.ended(Ending.PLAYED_OUT, Side.X, world.env.now()), score=score)
    await round.commit(world.services, attempt, won, prompted=None)


async def change(world, name, **options):
    return await world.manager.slash(world.channel, f"settings {name}", **options)


def ranks(text):
    return re.findall(r"`#(\d+)` _*([a-z]+)", text)


async def exported(world, **options):
    message = answer(await change(world, "export", **options))
    assert message.flags.ephemeral
    data = world.backend.cdn.get(message.attachments[0].url)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
