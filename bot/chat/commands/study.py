"""/review, Replay and Play from here."""

from contextlib import suppress
from dataclasses import replace

from bot.chat import options, suggestions, taps
from bot.chat.delivery import access, boards, languages
from bot.chat.delivery.access import WordedRefusal
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.post import Post
from bot.chat.posts import review as posts
from bot.chat.routing import Routes
from bot.model.errors import StorageError
from bot.model.game import Game
from bot.model.review import Studied
from bot.play import games, practice, study
from bot.play.services import Services
from bot.rules import pasted
from bot.text import commands
from bot.text.language import speaking
from bot.text.markup import lines, small
from bot.text.review import NO_GAMES, PAST_THE_DRAW, UNKNOWN_GAME, bad_record

routes = Routes()

_GAMES_SEARCHED = 50


@routes.command("review", commands.REVIEW, match=commands.REVIEW_MATCH)
async def review(reply: Reply, match: options.Pasted | None = None) -> None:
    services, player_id, typed = reply.services, reply.player.id, match or ""
    record = pasted.read(typed)
    if record and record.is_readable:
        note = PAST_THE_DRAW() if record.goes_past_a_draw else ""
        await _open(reply, study.as_pasted(services, record.position, player_id), note)
    elif meant := await _games_meant(services, player_id, typed):
        await _open(reply, await _load(reply, next(iter(meant.values())).id))
    elif record:
        raise WordedRefusal(bad_record(record))
    else:
        raise WordedRefusal(UNKNOWN_GAME() if typed else NO_GAMES())


@review.autocomplete("match")
async def finished_games(interaction: Interaction, typed: str) -> list[options.Choice]:
    """Suggest games. A record gets no suggestion, as it may not fit, so Enter sends it as typed."""
    meant = {}
    with suppress(StorageError), speaking(await languages.of_asker(interaction)):
        if not ((record := pasted.read(typed)) and record.is_readable):
            meant = await _games_meant(interaction.client.services, interaction.user.id, typed)
    choices = [options.Choice(name=name, value=game.id) for name, game in meant.items()]
    return choices[: options.MOST_CHOICES]


@routes.tap(taps.OpenReview)
async def open_review(reply: Reply, tap: taps.OpenReview) -> None:
    await _open(reply, await _load(reply, tap.game_id))


@routes.tap(taps.TurnReview)
async def turn_page(reply: Reply, tap: taps.TurnReview) -> None:
    services = reply.services
    game = await _load(reply, tap.game_id)
    found = await study.review(services, game, reply.player.id, tap.edition)
    post = await services.workers.quick(lambda: posts.page(game, found, tap.page, tap.number))
    await reply.update(post)


@routes.tap(taps.TurnFirstEdition)
async def turn_first_edition(reply: Reply, tap: taps.TurnFirstEdition) -> None:
    await turn_page(reply, taps.TurnReview(tap.game_id, 0, tap.page, tap.number))


@routes.tap(taps.Replay)
async def replay(reply: Reply, tap: taps.Replay) -> None:
    """Public when a player asks for the first time. Otherwise private, to spare the channel."""
    services = reply.services
    game = await _load(reply, tap.game_id)
    await reply.acknowledge()
    is_postable = await study.may_post_replay(services, game, reply.player.id, reply.channel_id)
    if is_postable and access.member_may_post(reply):
        with speaking(await reply.public_language()):
            post = await _draw_replay(reply, game)
        if await study.claim_replay(services, game):
            await reply.public(post)
            return
    await reply.private(await _draw_replay(reply, game))


@routes.tap(taps.PlayFromHere)
async def play_from_here(reply: Reply, tap: taps.PlayFromHere) -> None:
    services, player = reply.services, reply.player
    game = await _load(reply, tap.game_id)
    update = await practice.play_from(services, game, tap.moves, reply.here, player)
    reply.keep_tapped()
    await boards.answer(reply, update)


async def _load(reply: Reply, studied_id: str) -> Studied:
    return await study.load(
        reply.services, studied_id, reply.player.id, reply.server_id, reply.channel_id
    )


async def _draw_replay(reply: Reply, game: Studied) -> Post:
    async with study.turn_to_replay(reply.services, reply.player.id):
        return await reply.services.workers.slow(lambda: posts.replay(game))


async def _open(reply: Reply, game: Studied, note: str = "") -> None:
    await reply.think()
    found = await study.review(reply.services, game, reply.player.id)
    post = await reply.services.workers.quick(lambda: posts.page(game, found))
    await reply.private(replace(post, text=lines(post.text, small(note))))


async def _games_meant(services: Services, player_id: int, typed: str) -> dict[str, Game]:
    """Return the games by name. The command opens the first, which is also the first suggestion."""
    if game := await games.find(services, typed.strip().casefold()):
        return {game.id: game}
    finished = await study.reviewable(services, player_id, _GAMES_SEARCHED)
    return suggestions.finished_games(finished, player_id, typed)
