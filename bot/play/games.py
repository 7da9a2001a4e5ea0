"""What a player can do in a game of any mode. Typed and tapped moves meet here."""

from typing import TypeVar

from bot.model import limits
from bot.model.game import Ending, Game
from bot.model.location import Location
from bot.model.refusals import Refusal, Why
from bot.model.seat import Player
from bot.model.views import Update
from bot.play import changes, computer, modes
from bot.play.services import Services
from bot.store import games
from bot.store.database import Reader

G = TypeVar("G", bound=Game)

_GAMES_SEARCHED_FOR_A_SPECTATOR = 20


async def find(services: Services, game_id: str) -> Game | None:
    """Return a game as it stands, with any time that outages have added to its clock."""
    stored = await games.get(services.db.reader, game_id)
    return stored and stored.after_outages(services.outages)


async def load(services: Services, game_id: str) -> Game:
    game = await find(services, game_id)
    if game is None:
        raise Refusal(Why.NO_SUCH_GAME)
    return game


def require_mode(game: Game, mode: type[G], otherwise: Why = Why.WRONG_MODE) -> G:
    if not isinstance(game, mode):
        raise Refusal(otherwise)
    return game


async def open_for(services: Services, player_id: int) -> list[Game]:
    stored = await games.open_for(services.db.reader, player_id)
    return [game.after_outages(services.outages) for game in stored]


async def to_watch_in(services: Services, channel_id: int) -> Game | None:
    """Return the newest game being played there, or in a game's own thread, the last one played."""
    latest = await games.latest_in(services.db.reader, channel_id, _GAMES_SEARCHED_FOR_A_SPECTATOR)
    playing = [game for game in latest if not game.ending]
    return next(iter(playing or [game for game in latest if game.location.has_thread]), None)


async def require_room(sql: Reader, player_id: int, otherwise: Why = Why.YOUR_GAMES_FULL) -> None:
    if await games.count_open_for(sql, player_id) >= limits.OPEN_GAMES:
        raise Refusal(otherwise, count=limits.OPEN_GAMES)


async def move(
    services: Services, game: Game, player_id: int, typed: str, revision: int | None = None
) -> Update:
    game.require_turn(player_id, revision)
    if game.clock and not game.clock.accepts_move(services.now()):
        raise Refusal(Why.OUT_OF_TIME)  # Its clock's job ends it, after a last look at Discord.
    moved = game.after_move(game.position.parse(typed), services.now())
    await computer.require_able_to_reply(services, moved)
    moved = await computer.with_quick_reply(services, await modes.of(services, moved).judged())
    await changes.commit(services, game, moved)
    return await computer.take_turn(services, moved)


async def resign(
    services: Services, game: Game, player_id: int, *, prompted: bool = True
) -> Update:
    resigned = game.forfeited(game.require_playing(player_id), Ending.RESIGNED, services.now())
    await changes.commit(services, game, resigned, prompted=prompted)
    return Update(resigned)


async def carry_on(services: Services, game: Game, *, prompted: bool = True) -> Update:
    """Take up a game as it stands. A restart or a failure may have left it owed a reply."""
    return await computer.take_turn(services, game, prompted=prompted)


async def resume_privately(
    services: Services, game: Game, server_id: int, location: Location, player: Player
) -> Update:
    """A private game goes on wherever its player is."""
    async with services.db.transaction() as sql:
        game = await games.get(sql, game.id) or game  # Another tap may have ended it.
        await games.set_location(sql, game.id, location)
        await modes.of(services, game).enter(sql, server_id, player)
    return await carry_on(services, game)
