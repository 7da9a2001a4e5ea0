"""Keeping each game's one live board in step with the database."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

from bot import ai
from bot.chat import threads
from bot.chat.calls import Undelivered
from bot.chat.client import Client
from bot.chat.messenger import Messenger
from bot.chat.post import Post, taps_in
from bot.chat.posts import board as posts
from bot.chat.posts.board import Draft
from bot.chat.reply import Reply
from bot.play import games
from bot.store import notices
from bot.store.database import StorageError
from bot.store.game import Game, Kind
from bot.store.notices import About

log = logging.getLogger(__name__)

_AT_ONCE_MS = 80
"""A reply that is ready this soon is shown together with the move that it answers."""


async def advance(
    via: Messenger,
    game: Game,
    *,
    draft: Draft | None = None,
    tapped_id: int | None = None,
    afresh: bool = False,
) -> None:
    """Show a game, and then the computer's reply if one is owed.

    `tapped_id` is the board that the player used. `afresh` posts a new board below the chat.
    """
    thinking = _think(via.client, game) if game.computer_to_move else None
    if thinking and ai.usual_ms(game.position, ai.Level(game.level or "")) < _AT_ONCE_MS:
        await asyncio.wait([thinking], timeout=_AT_ONCE_MS / 1000)
    try:
        game = await _show(via, game.id, draft, tapped_id, afresh=afresh)
        if game.computer_to_move:
            await asyncio.shield(thinking or _think(via.client, game))
            await _show(via, game.id, draft and replace(draft, revision=game.revision + 1))
    except StorageError as error:
        if not isinstance(via, Reply):
            raise
        # What the player did is stored, and its notice will bring the board up to date.
        log.error("The database failed while showing game %s: %s", game.id, error)


async def mend(client: Client, game: Game, channel_id: int, tapped_id: int) -> None:
    """Someone tapped an out-of-date board. See that it no longer looks live."""
    via = Messenger(client)
    async with client.lock(game.id):
        game = await games.load(client.club, game.id)
    with suppress(Undelivered):
        if tapped_id < (game.place.board_id or 0):
            await via.retire(channel_id, tapped_id, "-# An earlier board of this game.")
        else:
            await advance(via, game, tapped_id=tapped_id)


def _think(client: Client, game: Game) -> asyncio.Task[None]:
    async def reply() -> None:
        try:
            await games.play_owed_reply(client.club, game)
        finally:
            del client.thinking[game.id]

    if game.id not in client.thinking:
        client.thinking[game.id] = client.spawn(reply())
    return client.thinking[game.id]


async def _show(
    via: Messenger,
    game_id: str,
    draft: Draft | None,
    tapped_id: int | None = None,
    *,
    afresh: bool = False,
) -> Game:
    """Returns the game as it was shown, which may be later than the caller knew."""
    club = via.club
    async with via.client.lock(game_id):
        game = await games.load(club, game_id)
        if game.kind is Kind.DAILY:
            assert isinstance(via, Reply)
            await via.update(await posts.board(club, game, via.server_id, draft))
            return game
        if game.place.wants_thread:
            game, excuse = await threads.open_for(via, game)
            draft, afresh = Draft(game.revision, note=excuse), False
        post = await posts.board(club, game, game.server_id, draft)
        # Edits never notify anyone, so each turn of a match is a new message.
        is_news = game.kind is Kind.MATCH and game.place.board_revision < game.turn_revision
        if is_news:
            post = replace(post, pings=_to_ping(via, game))
        is_elsewhere = tapped_id not in (None, game.place.board_id)
        if afresh or is_news or is_elsewhere or not await _edited(via, game, post):
            await _post_anew(via, game, post, tapped_id)
        if not game.computer_to_move:
            notices.was_shown(club.db, About.BOARD, game.id, game.revision)
        return game


def _to_ping(via: Messenger, game: Game) -> list[int]:
    if game.turn:
        return [player.id for player in game.people if game.side_of(player.id) is game.turn]
    actor_id = via.player.id if isinstance(via, Reply) else None
    return [player.id for player in game.people if player.id != actor_id]


async def _edited(via: Messenger, game: Game, post: Post) -> bool:
    """False if the board is missing, deleted, too old to edit, or in an archived thread."""
    if game.place.board_id is None:
        return False
    try:
        await via.edit(game.place.channel_id, game.place.board_id, post)
    except Undelivered as error:
        if error.refused:
            return False
        raise
    return True


async def _post_anew(via: Messenger, game: Game, post: Post, tapped_id: int | None) -> None:
    place = game.place
    # A match's thread keeps its earlier boards as a record. Anywhere else they would be clutter.
    keeps_boards = game.kind is Kind.MATCH and place.has_thread
    old_ids = {place.board_id, tapped_id}
    if tapped_id and keeps_boards:
        await _remove(via, game, tapped_id, keep_picture=True)
        old_ids.remove(tapped_id)
    elif tapped_id:
        await via.acknowledge()
    if post.pings and game.ending:
        mentions = " ".join(f"<@{player_id}>" for player_id in post.pings)
        post = replace(post, text=f"{post.text}\n{mentions}")
    board_id = await _already_posted(via, game) or await via.send(place.channel_id, post)
    for old_id in filter(None, old_ids - {board_id}):
        await _remove(via, game, old_id, keep_picture=keeps_boards)
    place = replace(place, board_id=board_id, board_revision=game.revision)
    await games.set_place(via.club, game, place)


async def _already_posted(via: Messenger, game: Game) -> int | None:
    claim = [game.id, str(game.revision)]
    try:
        return await via.find_sent(
            game.place.channel_id,
            game.changed_at,
            lambda message: (
                message.id > (game.place.board_id or 0)
                and any(tap.split(":")[2:4] == claim for tap in taps_in(message))
            ),
        )
    except Undelivered as error:
        if error.refused:  # A board posted twice is better than none.
            return None
        raise


async def _remove(via: Messenger, game: Game, message_id: int, *, keep_picture: bool) -> None:
    """If this fails, a tap on the old board is refused and tries again."""
    place = game.place
    with suppress(Undelivered):
        if keep_picture:
            text = await via.club.workers.quick(
                lambda: posts.retired_text(game, place.board_revision)
            )
            await via.retire(place.channel_id, message_id, text)
        else:
            await via.delete(place.channel_id, message_id)
