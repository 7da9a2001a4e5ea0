"""Handles /games, and brings a game back whatever has happened to its thread."""

from contextlib import suppress
from dataclasses import replace

from bot.chat.board.post import MOVED
from bot.chat.delivery import access, boards, languages, threads
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.requests import Undelivered
from bot.chat.offers import Offer
from bot.chat.routing import Routes
from bot.features.playing import taps, wording
from bot.features.playing.posts import link, listing, turns_waiting
from bot.game import games, round, showing
from bot.game.model.game import Game
from bot.game.model.limits import Ration
from bot.game.model.location import Board
from bot.game.model.refusals import Refusal
from bot.game.model.urgency import Urgency
from bot.game.showing import relocate
from bot.language import N_, speaking

routes = Routes(Urgency.CLOCK)


@routes.command("games", N_("List your unfinished games, and resume one"))
async def list_games(reply: Reply) -> None:
    await games.admit_return(reply.services, reply.player.id)
    playing = await games.open_for(reply.services, reply.player.id)
    await reply.private(listing(playing, reply.player.id) if playing else wording.NONE())


@routes.tap(taps.Resume)
async def resume(reply: Reply, tap: taps.Resume) -> None:
    services = reply.services
    game = await games.load(services, tap.game_id)
    services.admit(game.urgency(services.now()))
    game.require_playing(reply.player.id)
    if game.is_private:
        update = await showing.resume_privately(services, game, reply.here, reply.player)
        await boards.answer(reply, update)
        return
    board = game.board_of(reply.player.id)
    is_here = board.channel_id == reply.channel_id
    if board.is_token_only and game.pings_players and not (is_here or board.side):
        raise Refusal(wording.ONLY_IN_ITS_CHAT(link=link(board)))
    services.ration(reply.player.id, Ration.REPOSTED_BOARDS)
    await reply.acknowledge()
    if not await _revived(reply, game, board):
        await _bring_here(reply, game, board)
    board = (await games.latest(services, game)).board_of(reply.player.id)
    if board.channel_id != reply.channel_id or not game.may_repost(reply.player.id):
        await reply.private(wording.READY(link=link(board)))


async def offer(reply: Reply) -> Offer:
    """Dailies and puzzles have offers of their own."""
    player_id = reply.player.id
    waiting = [
        game
        for game in await games.open_for(reply.services, player_id)
        if game.counts_towards_limit and game.is_turn_of(player_id)
    ]
    waiting.sort(key=lambda game: game.clock.deadline if game.clock else game.changed_at)
    return turns_waiting(waiting, player_id)


async def _revived(reply: Reply, game: Game, board: Board) -> bool:
    """Post a fresh board where the game already is. False if it can't go on there."""
    channel_id = board.channel_id
    is_here = channel_id == reply.channel_id
    if board.is_token_only:
        if not is_here:
            return False
    elif (is_here and reply.here.is_token_only) or not await threads.reopen(reply, channel_id):
        return False
    if (len(game.people) == 1 or board.side) and board.server_id != reply.server_id and not is_here:
        return False  # The player may have left that server, and nobody else is waiting there.
    if not game.may_repost(reply.player.id):
        return True
    update = await round.carry_on(reply.services, game, prompted=is_here)
    try:
        if is_here:
            await boards.answer(reply, update, afresh=True)
        else:
            await boards.deliver(reply.client, game, board, afresh=True)
    except Undelivered as error:
        if error.refused:
            return False
        raise
    return True


async def _bring_here(reply: Reply, game: Game, old: Board) -> None:
    await access.require_to_play(reply)
    if old.side is None:
        await _require_opponent_can_follow(reply, game)
    elif reply.channel_id == game.board_for(old.side.other).channel_id:
        raise Refusal(wording.TRY_ANOTHER_CHANNEL)  # Each board would be taken for a stray.
    new, _ = await threads.board_for_new_game(reply)
    new = replace(new, side=old.side, talk_counted_to=reply.interaction.id)
    with speaking(await languages.of_board(reply, game, old)):
        moved = MOVED()
    if old.has_thread and not new.wants_thread and old.home_id == new.home_id:
        new = replace(new, summary_id=old.summary_id)
    async with reply.client.lock(game.key_of(old)):
        game = await relocate(reply.services, game, new, reply.player)
    await boards.answer(reply, await round.carry_on(reply.services, game))
    if old.is_token_only or (new.is_token_only and old.home_id == new.home_id):
        return
    via = Messenger(reply.client)
    if old.message_id:
        with suppress(Undelivered):
            await via.retire(old.channel_id, old.message_id, moved)
    if old.summary_id and old.summary_id != new.summary_id:
        with suppress(Undelivered):
            await via.retire(old.home_id, old.summary_id, moved)


async def _require_opponent_can_follow(reply: Reply, game: Game) -> None:
    for opponent in (player for player in game.people if player.id != reply.player.id):
        if reply.server_id != game.server_id or reply.here.is_token_only:
            raise Refusal(wording.MOVE_IT_IN_ITS_SERVER)
        if not await access.can_see(reply, opponent.id, reply.interaction.channel):
            raise Refusal(wording.OPPONENT_CANNOT_FOLLOW)
