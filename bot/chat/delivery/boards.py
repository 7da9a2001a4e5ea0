"""Keeping each game's one live board in step with the database."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot import ai
from bot.chat.delivery import threads
from bot.chat.delivery.calls import Code, Undelivered
from bot.chat.delivery.client import Client
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.reply import Reply
from bot.chat.post import Post, taps_in
from bot.chat.posts import board as posts
from bot.chat.posts import words
from bot.chat.posts.board import Draft
from bot.model.errors import StorageError
from bot.model.game import Game, Kind
from bot.play import clocks, games, outbox

log = logging.getLogger(__name__)

MOVED = "-# This game has moved. `/games` finds it."
_AT_ONCE_MS = 80
"""A reply that is ready this soon is shown together with the move that it answers."""


async def advance(
    via: Messenger,
    game: Game,
    *,
    draft: Draft | None = None,
    tapped: discord.Message | None = None,
    afresh: bool = False,
) -> None:
    """Show a game, and then the computer's reply if one is owed.

    `tapped` is the board that the player used. `afresh` posts a new board below the chat.
    """
    thinking = _think(via.client, game) if game.computer_to_move else None
    if thinking and ai.usual_ms(game.position, ai.Level(game.level or "")) < _AT_ONCE_MS:
        await asyncio.wait([thinking], timeout=_AT_ONCE_MS / 1000)
    try:
        game = await _show(via, game.id, draft, tapped, afresh=afresh)
        if game.computer_to_move:
            await asyncio.shield(thinking or _think(via.client, game))
            await _show(via, game.id, draft and Draft(game.revision + 1, note=draft.note))
    except StorageError as error:
        if not isinstance(via, Reply):
            raise
        # What the player did is stored, and its notice will bring the board up to date.
        log.error("The database failed while showing game %s: %s", game.id, error)


async def mend(client: Client, game: Game, tapped: discord.Message) -> None:
    """Someone tapped an out-of-date board. See that none is left looking live."""
    if tapped.id == game.place.board_id and client.lock(game.id).locked():
        return  # It is being redrawn, and doing that twice would only slow a busy bot further.
    with suppress(Undelivered):
        await advance(Messenger(client), game, tapped=tapped)


def _think(client: Client, game: Game) -> asyncio.Task[None]:
    async def reply() -> None:
        try:
            await games.play_owed_reply(client.services, game)
        finally:
            del client.thinking[game.id]

    if game.id not in client.thinking:
        client.thinking[game.id] = client.spawn(reply())
    return client.thinking[game.id]


async def _show(
    via: Messenger,
    game_id: str,
    draft: Draft | None,
    tapped: discord.Message | None = None,
    *,
    afresh: bool = False,
) -> Game:
    """Returns the game as it was shown, which may be later than the caller knew."""
    services, client = via.services, via.client
    async with client.lock(game_id):
        game = await games.load(services, game_id)
        if game.kind is Kind.DAILY:
            assert isinstance(via, Reply)
            shown = clocks.as_shown(game, services.now())
            await via.update(await posts.board(services, shown, via.server_id, draft))
            return game
        try:
            game = await _show_in_public(via, game, draft, tapped, afresh=afresh)
        except Undelivered as error:
            if not error.refused:
                client.boards_in_doubt.add(game.id)
            raise
        if game.id in client.boards_in_doubt:
            if not isinstance(via, Reply):
                raise Undelivered("an earlier board is still live")
            await outbox.expect_board(services, game)
        elif not game.computer_to_move:
            await outbox.board_was_shown(services, game)
        return game


async def _show_in_public(
    via: Messenger, game: Game, draft: Draft | None, tapped: discord.Message | None, *, afresh: bool
) -> Game:
    services = via.services
    if game.place.wants_thread:
        game, excuse = await threads.open_for(via, game)
        draft, afresh = Draft(game.revision, note=excuse), False
    is_stray = tapped is not None and tapped.id != game.place.board_id
    if is_stray or not isinstance(via, Reply) or game.id in via.client.boards_in_doubt:
        game = await _with_one_board(via, game, tapped)
    draft = _with_first_tap(via.client, game, draft)
    now = services.now()
    shown = clocks.as_shown(game, now)
    if draft and draft.keeps_picture:
        if await _changed_pad(via, shown, draft, tapped):
            return game
        draft = replace(draft, keeps_picture=False)
    post = await posts.board(services, shown, game.server_id, draft)
    if game.is_turn_unshown:
        await _post_anew(via, game, _with_pings(via, game, post))
        if clocks.is_shown_late(game, now):
            await clocks.start_as_shown(services, shown)
    elif afresh or not await _edited(via, game, post):
        if isinstance(via, Reply):
            await outbox.expect_board(services, game)
        await _post_anew(via, game, post)
    return game


def _with_first_tap(client: Client, game: Game, draft: Draft | None) -> Draft | None:
    """Half a move outlasts any redraw that its player did not ask for, such as a draw offer's."""
    kept = client.first_taps.pop(game.id, None)
    if kept and not (draft and draft.revision == game.revision):
        draft = Draft(*kept)
    if draft and draft.selected and draft.revision == game.revision:
        client.first_taps[game.id] = draft.revision, draft.selected
    return draft


async def _changed_pad(
    via: Messenger, game: Game, draft: Draft, tapped: discord.Message | None
) -> bool:
    """False if the tapped board's picture will not do, or the board cannot be edited."""
    if not (tapped and tapped.id == game.place.board_id and draft.revision == game.revision):
        return False
    return await _edited(via, game, await posts.board(via.services, game, game.server_id, draft))


async def _with_one_board(via: Messenger, game: Game, tapped: discord.Message | None) -> Game:
    """A crash or a timeout can leave boards that were never recorded. Keep the newest."""
    place = game.place
    await via.acknowledge()
    try:
        messages = await via.recent_messages(place.channel_id)
        via.client.boards_in_doubt.discard(game.id)
    except Undelivered:
        if not isinstance(via, Reply):
            raise
        messages = []  # The player's own token may still work, and the outbox will look again.
        via.client.boards_in_doubt.add(game.id)
    if tapped and tapped.channel.id == place.channel_id:
        messages.append(tapped)
    elif tapped:
        with suppress(Undelivered):
            await via.retire(tapped.channel.id, tapped.id, MOVED)
    revisions = {m.id: shown for m in messages if (shown := _revision_in(m, game)) is not None}
    if place.board_id:
        revisions[place.board_id] = place.board_revision
    if not revisions:
        return game
    *others, newest = sorted(revisions)
    for message_id in others:
        await _remove(via, game, message_id, revisions[message_id])
    place = replace(place, board_id=newest, board_revision=revisions[newest])
    return await games.set_place(via.services, game, place)


def _revision_in(message: discord.Message, game: Game) -> int | None:
    """What a message shows, if it is a board of this game."""
    for tap in taps_in(message):
        match tap.split(":"):
            case [_, "resign" | "again" | "rematch", game.id, revision]:
                return int(revision)
    return None


def _with_pings(via: Messenger, game: Game, post: Post) -> Post:
    if game.turn:
        return replace(post, pings=[p.id for p in game.people if game.side_of(p.id) is game.turn])
    actor_id = via.player.id if isinstance(via, Reply) else None
    told = [player for player in game.people if player.id != actor_id]
    text = words.lines(post.text, " ".join(map(words.mention, told)))
    return replace(post, text=text, pings=[player.id for player in told])


async def _edited(via: Messenger, game: Game, post: Post) -> bool:
    """False if the board is missing, deleted, too old to edit, or in an archived thread."""
    if game.place.board_id is None:
        return False
    try:
        await via.edit(game.place.channel_id, game.place.board_id, post)
    except Undelivered as error:
        if error.prevents_editing:
            return False
        raise
    return True


async def _post_anew(via: Messenger, game: Game, post: Post) -> None:
    place = game.place
    old_id = place.board_id
    if old_id and isinstance(via, Reply) and via.tapped_id == old_id:
        # Answering the tap this way keeps every call off Discord's global limit.
        if _keeps_boards(game) and await _remove(via, game, old_id, place.board_revision):
            old_id = None
        await via.acknowledge()
    board_id = await via.send(
        place.channel_id, post, once=f"{game.id} {game.revision} {place.board_id}"
    )
    if old_id:
        await _remove(via, game, old_id, place.board_revision)
    moved = replace(place, board_id=board_id, board_revision=game.revision)
    await games.set_place(via.services, game, moved)


def _keeps_boards(game: Game) -> bool:
    """A match's thread keeps its earlier boards as a record. Anywhere else they are clutter."""
    return game.kind is Kind.MATCH and game.place.has_thread


async def _remove(via: Messenger, game: Game, message_id: int, revision: int) -> bool:
    channel_id = game.place.channel_id
    try:
        if not (_keeps_boards(game) and await _retired(via, game, message_id, revision)):
            await via.delete(channel_id, message_id)
    except Undelivered as error:
        if not error.refused:
            via.client.boards_in_doubt.add(game.id)
        return False
    return True


async def _retired(via: Messenger, game: Game, message_id: int, revision: int) -> bool:
    """False if the board is too old to edit."""
    try:
        await via.retire(game.place.channel_id, message_id, posts.retired_text(game, revision))
    except Undelivered as error:
        if error.code == Code.TOO_MANY_OLD_EDITS:
            return False
        raise
    return True
