"""/review and Replay."""

from contextlib import suppress

from bot.chat import options, suggestions, taps
from bot.chat.delivery import access
from bot.chat.delivery.access import WordedRefusal
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.posts import review as posts
from bot.chat.routing import Routes
from bot.model.errors import StorageError
from bot.model.game import Game
from bot.play import games, study
from bot.play.services import Services
from bot.text import commands
from bot.text.review import NO_GAMES, UNKNOWN_GAME

routes = Routes()

_GAMES_SEARCHED = 50


@routes.command("review", commands.REVIEW, match=commands.REVIEW_MATCH)
async def review(reply: Reply, match: options.Typed | None = None) -> None:
    meant = await _games_meant(reply.services, reply.player.id, match or "")
    if not meant:
        raise WordedRefusal(UNKNOWN_GAME() if match else NO_GAMES())
    await _open(reply, next(iter(meant.values())))


@review.autocomplete("match")
async def finished_games(interaction: Interaction, typed: str) -> list[options.Choice]:
    meant = {}
    with suppress(StorageError):
        meant = await _games_meant(interaction.client.services, interaction.user.id, typed)
    choices = [options.Choice(name=name, value=game.id) for name, game in meant.items()]
    return choices[: options.MOST_CHOICES]


@routes.tap(taps.OpenReview)
async def open_review(reply: Reply, tap: taps.OpenReview) -> None:
    await _open(reply, await games.load(reply.services, tap.game_id))


@routes.tap(taps.TurnReview)
async def turn_page(reply: Reply, tap: taps.TurnReview) -> None:
    services = reply.services
    game = await games.load(services, tap.game_id)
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
    game = await games.load(services, tap.game_id)
    await study.require_open_to(services, game, reply.player.id)
    await reply.acknowledge()
    may_post = (
        game.side_of(reply.player.id)
        and not await study.is_secret(services, game)
        and access.member_may_post(reply)
    )
    async with study.turn_to_study(services, reply.player.id):
        post = await services.workers.slow(lambda: posts.replay(game))
    if may_post and await study.claim_replay(services, game):
        await reply.public(post)
    else:
        await reply.private(post)


async def _open(reply: Reply, game: Game) -> None:
    await study.require_open_to(reply.services, game, reply.player.id)
    await reply.think()
    found = await study.review(reply.services, game, reply.player.id)
    await reply.private(await reply.services.workers.quick(lambda: posts.page(game, found)))


async def _games_meant(services: Services, player_id: int, typed: str) -> dict[str, Game]:
    """By name. The command opens the first, so it always agrees with the first suggestion."""
    if game := await games.find(services, typed.strip().casefold()):
        return {game.id: game}
    finished = await study.reviewable(services, player_id, _GAMES_SEARCHED)
    return suggestions.finished_games(finished, player_id, typed)
