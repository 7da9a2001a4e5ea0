"""Redraws a team game's board as votes come in, and pings those who asked."""

from datetime import datetime

from bot.chat.delivery import boards
from bot.chat.delivery.client import Client
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import NotYet
from bot.features.team.model import BETWEEN_REDRAWS, TeamGame
from bot.features.team.play import voting
from bot.game import games, round
from bot.storage.jobs import Job


def next_redraw(client: Client, game: TeamGame) -> datetime:
    now, last = client.services.now(), client.redrawn_at.get(game.id)
    return max(now, min(last, now) + BETWEEN_REDRAWS) if last else now


async def show_tally(via: Messenger, job: Job) -> None:
    client, services = via.client, via.services
    async with client.lock(f"tally {job.subject}"):
        game = await games.find(services, job.subject)
        if not isinstance(game, TeamGame):
            return
        if (due := next_redraw(client, game)) > services.now():
            await voting.redraw(services, game, due)
            return
        client.redrawn_at[game.id] = services.now()
        try:
            await boards.deliver(client, game, game.board, in_doubt=job.attempts > 1)
        finally:  # The pause runs from when Discord had it, however long that took.
            client.redrawn_at[game.id] = services.now()


async def call_voters(via: Messenger, job: Job) -> None:
    game = await games.find(via.services, job.subject)
    if not isinstance(game, TeamGame):
        return
    if not await round.await_reply(via.services, game):
        raise NotYet
    game = await games.latest(via.services, game)
    if called := await voting.to_ping(via.services, game):
        await boards.deliver(
            via.client, game, game.board, in_doubt=job.attempts > 1, calling=called
        )
