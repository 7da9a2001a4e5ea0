"""The computer's turn. A quick reply joins the player's move, and a search follows it."""

import asyncio
from contextlib import suppress
from typing import TypeVar

from bot.model.game import Game
from bot.model.refusals import OutOfDate, Refusal, Why
from bot.model.views import Update
from bot.play import changes, gate, modes
from bot.play.services import Services

G = TypeVar("G", bound=Game)

_AT_ONCE_MS = 80
"""A reply that is ready this soon is shown together with the move that it answers."""


async def require_able_to_reply(services: Services, moved: Game) -> None:
    """Refuse a move, before it is stored, if the computer's answer could be used elsewhere."""
    if moved.needs_engine:
        try:
            await gate.require_fair(services, moved, moved.people[0].id)
        except Refusal as refusal:
            raise Refusal(Why.COMPUTER_MUST_WAIT, cause=refusal.why) from None


async def with_quick_reply(services: Services, game: G) -> G:
    while game.computer_to_move and not modes.of(services, game).search_ms:
        game = await _with_reply(services, game)
    return game


async def take_turn(services: Services, game: Game, *, prompted: bool = True) -> Update:
    """Start the search for any reply that a stored game is owed, or join the one under way."""
    if not game.computer_to_move:
        return Update(game)
    key = game.id, game.revision
    if key not in services.searches:
        services.searches[key] = asyncio.create_task(_reply(services, game, prompted=prompted))
        services.searches[key].add_done_callback(lambda _: services.searches.pop(key))
    thinking = services.searches[key]
    if prompted and modes.of(services, game).search_ms < _AT_ONCE_MS:
        await asyncio.wait([thinking], timeout=_AT_ONCE_MS / 1000)
    return Update(game, thinking)


async def _reply(services: Services, game: Game, *, prompted: bool) -> None:
    replied = game
    while replied.computer_to_move:
        replied = await _with_reply(services, replied)
    with suppress(OutOfDate):  # The player resigned meanwhile.
        await changes.commit(services, game, replied, prompted=prompted)


async def _with_reply(services: Services, game: G) -> G:
    replied: G = await modes.of(services, game).after_reply()
    return replied
