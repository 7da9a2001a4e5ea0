"""/games, and bringing a game back whatever has happened to its thread."""

from contextlib import suppress
from dataclasses import replace

from bot.chat.commands.in_game import HOW_TO_START
from bot.chat.delivery import access, boards, threads
from bot.chat.delivery.calls import Undelivered
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.reply import Reply
from bot.chat.posts import open_games
from bot.chat.routing import Routes
from bot.model.game import Game, Kind
from bot.play import daily, games
from bot.play.refusals import Refusal

routes = Routes()


@routes.command("games", "List your unfinished games, and resume one")
async def list_games(reply: Reply) -> None:
    playing = await games.open_for(reply.services, reply.player.id)
    if not playing:
        await reply.private(f"You have no games going. {HOW_TO_START}")
        return
    await reply.private(open_games.listing(playing, reply.player.id))


@routes.tap("resume")
async def resume(reply: Reply, game_id: str) -> None:
    game = await games.load(reply.services, game_id)
    games.require_playing(game, reply.player.id)
    if game.kind is Kind.DAILY:
        game = await daily.begin(reply.services, reply.server_id, reply.channel_id, reply.player)
        await boards.advance(reply, game)
        return
    await reply.acknowledge()
    if not await _revived(reply, game):
        await _bring_here(reply, game)
    game = await games.load(reply.services, game_id)
    await reply.private(f"Your board is ready: {open_games.link(game)}")


async def _revived(reply: Reply, game: Game) -> bool:
    """Post a fresh board where the game already is. False if it can't go on there."""
    channel_id = game.place.channel_id
    if not await threads.reopen(reply, channel_id):
        return False
    if game.kind is Kind.COMPUTER and game.server_id != reply.server_id:
        return False  # The player may have left that server, and nobody else is waiting there.
    try:
        via = reply if channel_id == reply.channel_id else Messenger(reply.client)
        await boards.advance(via, game, afresh=True)
    except Undelivered as error:
        if error.refused:
            return False
        raise
    return True


async def _bring_here(reply: Reply, game: Game) -> None:
    await access.require_to_play(reply)
    if game.kind is Kind.MATCH:
        await _require_opponent_can_follow(reply, game)
    place, _ = await threads.place_for(reply)
    old = game.place
    if old.has_thread and not place.wants_thread and old.home_id == place.home_id:
        place = replace(place, summary_id=old.summary_id)
    async with reply.client.lock(game.id):
        game = await games.move_house(reply.services, game, reply.server_id, place, reply.player)
    await boards.advance(reply, game)
    via = Messenger(reply.client)
    if old.board_id:
        with suppress(Undelivered):
            await via.retire(old.channel_id, old.board_id, boards.MOVED)
    if old.summary_id and old.summary_id != place.summary_id:
        with suppress(Undelivered):
            await via.retire(old.home_id, old.summary_id, boards.MOVED)


async def _require_opponent_can_follow(reply: Reply, game: Game) -> None:
    if reply.server_id != game.server_id:
        raise Refusal("That match's channel is closed. Use `/games` in its server to move it.")
    for player in game.people:
        is_opponent = player.id != reply.player.id
        if is_opponent and not await access.can_see(reply, player.id, reply.interaction.channel):
            raise Refusal("Your opponent can't see this channel. Resume from one that they can.")
