"""Keeps a challenge's message up to date."""

from dataclasses import replace

from bot.chat.delivery.languages import of_chat, of_reader, of_server
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.places.token_only import Guest, seat_key
from bot.chat.delivery.summaries import edit_even_if_archived, show_game
from bot.features.matches.model.challenge import STILL_THERE, Challenge
from bot.features.matches.play import challenges, pool
from bot.features.matches.posts import challenge_post
from bot.features.matches.taps import Withdraw
from bot.game.model.location import NO_SERVER, Location
from bot.language import speaking
from bot.storage.jobs import Job


async def mend_challenge(via: Messenger, job: Job) -> None:
    await show_challenge(via, job.subject)


async def show_challenge(via: Messenger, challenge_id: str, message_id: int | None = None) -> None:
    services = via.services
    async with via.client.lock(challenge_id):
        challenge = await challenges.find(services, challenge_id)
        if challenge is None:
            return
        if challenge.is_token_only and via.token is None:
            # Its message says when it expires, and the next tap on it mends it.
            if challenge.is_pending and challenge.message_id is None:
                await challenges.record_posting(services, challenge, None)
            return
        message_id = (
            message_id
            or challenge.message_id
            or await via.find_sent(
                challenge.channel_id, challenge.created_at, Withdraw(challenge.id)
            )
        )
        if challenge.is_pending:
            await challenges.record_posting(services, challenge, message_id)
            return
        game = await challenges.match_of(services, challenge_id)
        board = game and game.board_of(challenge.challenger.id, challenge.channel_id)
        if game and board and board.summary_id == message_id:
            await show_game(via, game.key_of(board))
        elif message_id and not (board and board.message_id == message_id):
            with speaking(await language_of(via, challenge)):
                post = challenge_post(challenge)
            await edit_even_if_archived(via, challenge.channel_id, message_id, post)
        await challenges.record_closing_shown(services, challenge.id)


async def ask_if_ready(via: Messenger, job: Job) -> None:
    """Post the challenge anew, as an edit would not ping."""
    async with via.client.lock(job.subject):
        challenge = await challenges.find(via.services, job.subject)
        if not (challenge and challenge.is_pending and challenge.wait and challenge.wait.is_asked):
            return
        challenge = replace(challenge, expires_at=via.services.now() + STILL_THERE)
        with speaking(await language_of(via, challenge)):
            post = replace(challenge_post(challenge), pings=[challenge.challenger.id])
        here = Location(challenge.server_id, challenge.channel_id)
        if challenge.is_token_only:
            via = Guest(via, [seat_key(here, challenge.challenger.id)], is_for_others=True)
        stray_id: int | None = await via.send_once(here.channel_id, post, job)
        if stray_id and await pool.record_asked(via.services, challenge, stray_id):
            stray_id = None if challenge.message_id == stray_id else challenge.message_id
        if stray_id:
            await via.delete(here.channel_id, stray_id)


async def language_of(via: Messenger, challenge: Challenge) -> str:
    if challenge.server_id != NO_SERVER:
        return await of_server(via.services, challenge.server_id)
    if via.token and via.token.interaction.guild_id:
        return await of_chat(via.token.interaction, NO_SERVER)
    return await of_reader(via, challenge.challenger.id)
