"""Finds games as they stand, with any time that outages have added to their clocks."""

from dataclasses import replace
from typing import TypeVar

from bot.game import events
from bot.game.model import limits, refusals
from bot.game.model.game import Game, split_key
from bot.game.model.location import Board, Location
from bot.game.model.ratings import RatingChange
from bot.game.model.refusals import Explanation, Refusal
from bot.game.model.urgency import Urgency
from bot.game.services import Services
from bot.game.store import games as stored_games
from bot.game.store import ratings
from bot.storage.database import Reader

G = TypeVar("G", bound=Game)

_GAMES_SEARCHED_FOR_A_SPECTATOR = 20


async def find(services: Services, game_id: str, sql: Reader | None = None) -> Game | None:
    reading = services.db.reading_of(game_id)
    stored = await stored_games.get(sql or services.db.reader, game_id)
    # What an outage adds to a clock is not known until it is over.
    if stored and not services.outages.is_out(stored.board.server_id):
        stored = replace(stored, reading=reading)
    return stored and stored.after_outages(services.outages)


async def find_board(services: Services, key: str) -> tuple[Game, Board] | None:
    """Return the game and the board that `Game.key_of` gave that name."""
    game_id, side = split_key(key)
    game = await find(services, game_id)
    return (game, game.board_for(side)) if game else None


async def latest(services: Services, game: G, sql: Reader | None = None) -> G:
    """Return a game as it stands, which is read again only if it has changed."""
    if game.reading and game.reading.is_current:
        return game.after_outages(services.outages)
    return require_mode(await load(services, game.id, sql), type(game))


async def load(services: Services, game_id: str, sql: Reader | None = None) -> Game:
    game = await find(services, game_id, sql)
    if game is None:
        raise Refusal(refusals.NO_SUCH_GAME)
    return game


def require_mode(game: Game, mode: type[G], otherwise: Explanation = refusals.UNKNOWN_TAP) -> G:
    if not isinstance(game, mode):
        raise Refusal(otherwise)
    return game


async def open_for(services: Services, player_id: int) -> list[Game]:
    stored = await stored_games.open_for(services.db.reader, player_id)
    return [game.after_outages(services.outages) for game in stored]


async def open_to_all_in(services: Services, here: Location) -> list[Game]:
    stored = await stored_games.open_to_all_in(services.db.reader, here)
    return [game.after_outages(services.outages) for game in stored]


async def to_watch_in(services: Services, here: Location, player_id: int) -> Game | None:
    """Return the newest game being played there, or in a game's own thread, the last one played."""
    if featured := [*filter(None, await events.watch_asked.tell(services, here, player_id))]:
        return featured[0]
    latest = await stored_games.latest_in(
        services.db.reader, here.channel_id, _GAMES_SEARCHED_FOR_A_SPECTATOR
    )
    playing = [game for game in latest if not game.ending]
    return next(iter(playing or [game for game in latest if game.board.has_thread]), None)


async def require_room(
    sql: Reader, player_id: int, otherwise: Explanation = refusals.your_games_full
) -> None:
    if await stored_games.count_towards_limit(sql, player_id) >= limits.OPEN_GAMES:
        raise Refusal(otherwise, count=limits.OPEN_GAMES)


async def admit_return(services: Services, player_id: int) -> None:
    """On a busy bot, let a member find their board again if they would be let move on it."""
    if not services.has_room_for(Urgency.OTHER):
        playing = [game.urgency(services.now()) for game in await open_for(services, player_id)]
        services.admit(max(playing, key=lambda each: each.longest_queue, default=Urgency.OTHER))


async def rating_changes(services: Services, game: Game) -> dict[int, RatingChange]:
    return await ratings.changes_in(services.db.reader, game.id)
