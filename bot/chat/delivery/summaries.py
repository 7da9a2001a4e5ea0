"""Keeps up to date the one message that a game leaves in its channel."""

from dataclasses import replace

from bot.chat.board.post import summary
from bot.chat.delivery import languages, threads
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import Code, Undelivered
from bot.chat.post import Post
from bot.game import games, showing, summaries
from bot.game.model.game import Game
from bot.game.model.location import Board
from bot.language import speaking


async def show_game(via: Messenger, board_key: str) -> None:
    if not (found := await games.find_board(via.services, board_key)):
        return
    game, board = found
    if board.summary_id:
        async with via.client.lock(str(board.summary_id)):
            if not (listed := await summaries.listed_with(via.services, game, board)):
                await _remove(via, game, board, board.summary_id)
                return
            with speaking(await languages.of_board(via, game, board)):
                post = summary(listed)
            await edit_even_if_archived(via, board.home_id, board.summary_id, post)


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


async def _remove(via: Messenger, game: Game, board: Board, summary_id: int) -> None:
    """It is then forgotten, so that no game which follows in its thread inherits it."""
    await via.delete(board.home_id, summary_id)
    async with via.client.lock(game.key_of(board)):
        board = (await games.latest(via.services, game)).board_for(board.side)
        await showing.save(via.services, game, replace(board, summary_id=None))
