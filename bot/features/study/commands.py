"""Handles /review and /history, Replay, and Play from here."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import options
from bot.chat.delivery import access, boards, languages
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.post import Post
from bot.chat.routing import Routes
from bot.chat.taps import OpenReview, Replay
from bot.features.study import posts, taps
from bot.features.study.model.studied import Studied
from bot.features.study.play import history, reviews
from bot.features.study.refusals import NO_GAMES, UNKNOWN_GAME
from bot.features.study.wording import suggestions
from bot.features.study.wording.history import export_line
from bot.game import games
from bot.game.model.game import Game
from bot.game.model.limits import Ration
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.language import N_, records, speaking
from bot.language.markup import lines, small
from bot.rules import pasted
from bot.storage.writer import StorageError

routes = Routes()
_GAMES_SEARCHED = 50


@routes.command(
    "review",
    N_("See what decided a finished game"),
    match=N_("One of your games (default: the latest), or a record like: ultimate e5 d4"),
)
async def review(reply: Reply, match: options.Pasted | None = None) -> None:
    services, player_id, typed = reply.services, reply.player.id, match or ""
    record = pasted.read(typed)
    if record and record.is_readable:
        note = records.how_read(record)
        await _open(reply, reviews.as_pasted(services, record.position, player_id), note)
    elif meant := await _games_meant(services, player_id, typed):
        await _open(reply, await _load(reply, next(iter(meant.values())).id))
    elif record:
        raise Refusal(records.why_unread(record))
    else:
        raise Refusal(UNKNOWN_GAME() if typed else NO_GAMES())


@review.autocomplete("match")
async def finished_games(interaction: Interaction, typed: str) -> list[options.Choice]:
    """Suggest games. A record gets no suggestion, as it may not fit, so Enter sends it as typed."""
    meant = {}
    with suppress(StorageError), speaking(await languages.of_asker(interaction)):
        if not ((record := pasted.read(typed)) and record.is_readable):
            meant = await _games_meant(interaction.client.services, interaction.user.id, typed)
    choices = [options.Choice(name=name, value=game.id) for name, game in meant.items()]
    return choices[: options.MOST_CHOICES]


@routes.tap(OpenReview)
async def open_review(reply: Reply, tap: OpenReview) -> None:
    await _open(reply, await _load(reply, tap.game_id))


@routes.tap(taps.TurnReview)
async def turn_page(reply: Reply, tap: taps.TurnReview) -> None:
    services = reply.services
    game = await _load(reply, tap.game_id)
    found = await reviews.review(services, game, reply.player.id, tap.edition)
    post = await reply.draw_privately(posts.page(game, found, tap.page, tap.number))
    await reply.update(post)


@routes.tap(taps.TurnFirstEdition)
async def turn_first_edition(reply: Reply, tap: taps.TurnFirstEdition) -> None:
    await turn_page(reply, taps.TurnReview(tap.game_id, 0, tap.page, tap.number))


@routes.tap(Replay)
async def replay(reply: Reply, tap: Replay) -> None:
    """Post it in public when a player asks for the first time.

    Otherwise private, to spare the channel.
    """
    services = reply.services
    game = await _load(reply, tap.game_id)
    await reply.acknowledge()
    is_postable = await reviews.may_post_replay(services, game, reply.player.id, reply.here)
    if is_postable and access.member_may_post(reply):
        with speaking(await reply.public_language()):
            post = await _draw_replay(reply, game)
        if await reviews.claim_replay(services, game):
            await reply.public(post)
            return
    await reply.private(await _draw_replay(reply, game))


@routes.tap(taps.PlayFromHere)
async def play_from_here(reply: Reply, tap: taps.PlayFromHere) -> None:
    services, player = reply.services, reply.player
    game = await _load(reply, tap.game_id)
    update = await reviews.play_from(services, game, tap.moves, reply.here, player)
    reply.keep_tapped()
    await boards.answer(reply, update)


@routes.command(
    "history",
    N_("Page through finished games, and review any of them"),
    player=options.STATS_PLAYER,
    export=N_("Give them all as a text file"),
)
async def show_history(
    reply: Reply, player: discord.User | discord.Member | None = None, export: bool = False
) -> None:
    whose = reply.as_player(player) if player else reply.player
    await (_export(reply, whose) if export else _show_history(reply, whose, 0))


@routes.tap(taps.TurnHistory)
async def turn_history(reply: Reply, tap: taps.TurnHistory) -> None:
    await _show_history(reply, Player(tap.player_id), tap.number)


async def _load(reply: Reply, studied_id: str) -> Studied:
    return await reviews.load(reply.services, studied_id, reply.player.id, reply.here)


async def _draw_replay(reply: Reply, game: Studied) -> Post:
    async with reviews.turn_to_replay(reply.services, reply.player.id):
        return await posts.replay(game).drawn(reply.services.workers.slow)


async def _open(reply: Reply, game: Studied, note: str = "") -> None:
    await reply.think()
    found = await reviews.review(reply.services, game, reply.player.id)
    post = await reply.draw_privately(posts.page(game, found))
    await reply.private(replace(post, text=lines(post.text, small(note))))


async def _games_meant(services: Services, player_id: int, typed: str) -> dict[str, Game]:
    """Return the games by name. The command opens the first, which is also the first suggestion."""
    if game := await games.find(services, typed.strip().casefold()):
        return {game.id: game}
    finished = await reviews.reviewable(services, player_id, _GAMES_SEARCHED)
    return suggestions.finished_games(finished, player_id, typed)


async def _show_history(reply: Reply, player: Player, number: int) -> None:
    page = await history.read(
        reply.services, reply.server_id, reply.channel_id, player, reply.player.id, number
    )
    await reply.update(posts.history_page(page, reply.player.id))


async def _export(reply: Reply, player: Player) -> None:
    services, viewer_id = reply.services, reply.player.id
    with services.one_at_a_time(viewer_id):
        services.ration(viewer_id, Ration.EXTRAS)
        found = history.every_game(services, reply.here, player.id, viewer_id)
        written = [export_line(game, player) async for game in found]
    await (reply.private(posts.export(written)) if written else _show_history(reply, player, 0))
