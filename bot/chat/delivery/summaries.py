"""The one message that a game or a challenge leaves in its channel."""

from bot.chat.delivery import languages, threads
from bot.chat.delivery.calls import Code, Undelivered
from bot.chat.delivery.messenger import Messenger
from bot.chat.post import Post
from bot.chat.posts.board import summary
from bot.chat.posts.challenge import challenge_post
from bot.chat.taps import Accept
from bot.play import challenges, games, summaries
from bot.text.language import speaking


async def show_game(via: Messenger, board_key: str) -> None:
    if not (found := await games.find_board(via.services, board_key)):
        return
    game, board = found
    if board.summary_id:
        async with via.client.lock(str(board.summary_id)):
            with speaking(await languages.of_board(via, game, board)):
                post = summary(await summaries.listed_with(via.services, game, board))
            await edit_even_if_archived(via, board.home_id, board.summary_id, post)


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
            or await via.find_sent(challenge.channel_id, challenge.created_at, Accept(challenge.id))
        )
        if challenge.is_pending:
            await challenges.record_posting(services, challenge, message_id)
            return
        game = await challenges.match_of(services, challenge_id)
        if game and game.board.summary_id == message_id:
            await show_game(via, game.id)
        elif message_id and not (game and game.board.message_id == message_id):
            with speaking(await languages.of_challenge(via, challenge)):
                post = challenge_post(challenge)
            await edit_even_if_archived(via, challenge.channel_id, message_id, post)
        await challenges.record_closing_shown(services, challenge.id)


async def edit_even_if_archived(
    via: Messenger, channel_id: int, message_id: int, post: Post
) -> None:
    """A member's own thread may have been archived since the game began in it."""
    try:
        await via.edit(channel_id, message_id, post)
    except Undelivered as error:
        if error.code != Code.THREAD_ARCHIVED:
            raise
        await threads.set_archived(via.client, channel_id, archived=False)
        await via.edit(channel_id, message_id, post)
