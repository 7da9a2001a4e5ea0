"""What a player can do in a game of any kind. Typed and tapped moves meet here."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from bot import ai
from bot.model.game import DrawOffer, Ending, Game, Kind, Place, Player
from bot.model.notices import About
from bot.play import changes, daily, limits
from bot.play.refusals import OutOfDate, Refusal
from bot.play.services import Services, new_id
from bot.rules import Position, Side, start
from bot.store import clocks, games, members, notices
from bot.store.database import Reader

_SAME_SITTING = timedelta(hours=1)


async def find(services: Services, game_id: str) -> Game | None:
    return await games.get(services.db.reader, game_id)


async def load(services: Services, game_id: str) -> Game:
    game = await find(services, game_id)
    if game is None:
        raise Refusal("I no longer have that game. Start another with `/ultimate` or `/quantum`.")
    return game


async def open_for(services: Services, player_id: int) -> list[Game]:
    return await games.open_for(services.db.reader, player_id)


async def require_room(sql: Reader, player_id: int, *, own: bool = True) -> None:
    if await games.count_open_for(sql, player_id) >= limits.OPEN_GAMES:
        who, advice = (
            ("You have", " Finish or resign one: see `/games`.") if own else ("They have", "")
        )
        raise Refusal(f"{who} {limits.OPEN_GAMES} games going, which is the limit.{advice}")


async def start_against_computer(
    services: Services,
    server_id: int,
    place: Place,
    player: Player,
    position: Position,
    level: ai.Level,
    side: Side,
    *,
    after: Game | None = None,
    only_one: bool = False,
) -> Game:
    """`after` is a finished game that this one follows. It can be followed only once.

    `only_one` is for a button, which is easily tapped twice.
    """
    now = services.now()
    game = Game(
        id=new_id(),
        kind=Kind.COMPUTER,
        server_id=server_id,
        x=player if side is Side.X else None,
        o=player if side is Side.O else None,
        level=level,
        position=position,
        place=place,
        started_at=now,
        changed_at=now,
        deadline=now + changes.IDLE_LIMIT,
    )
    game = await _with_quick_reply(services, game)
    async with services.db.transaction() as sql:
        if after and not await games.set_next_game(sql, after.id, game.id):
            raise Refusal("Your next game has already begun. `/games` will take you to it.")
        if only_one:
            _require_no_twin(game, await games.open_for(sql, player.id))
        await require_room(sql, player.id)
        await changes.begin(sql, game)
        if place.summary_id:
            await notices.add(sql, About.SUMMARY, server_id, game.id, now)
    return game


async def play_again(services: Services, game: Game, player: Player) -> Game:
    """The same game against the same computer, in the same place."""
    side = require_player(game, player.id)
    assert game.level
    place = replace(game.place, board_id=None, board_revision=-1)
    position, level = start(game.position.variant), ai.Level(game.level)
    return await start_against_computer(
        services, game.server_id, place, player, position, level, side, after=game
    )


def require_player(game: Game, player_id: int) -> Side:
    side = game.side_of(player_id)
    if side is None:
        raise Refusal(
            "That isn't your game, but you're welcome to watch. "
            "Start your own with `/ultimate`, `/quantum` or `/challenge`."
        )
    return side


def require_playing(game: Game, player_id: int, revision: int | None = None) -> Side:
    """`revision` is that of the board that the player tapped."""
    side = require_player(game, player_id)
    if game.ending:
        raise OutOfDate("That game is over.")
    if revision not in (None, game.revision):
        raise OutOfDate("That tap was on an earlier position, so it changed nothing.")
    return side


def require_turn(game: Game, player_id: int, revision: int | None = None) -> Side:
    side = require_playing(game, player_id, revision)
    if game.computer_to_move:
        raise OutOfDate("It's not your turn yet: the computer is thinking.")
    if game.turn is not side:
        raise Refusal(f"It's not your turn. You are {side}, and {side.other} is to move.")
    return side


async def move(
    services: Services, game: Game, player_id: int, typed: str, revision: int | None = None
) -> Game:
    """Play a move, and the computer's reply with it if that takes no time."""
    require_turn(game, player_id, revision)
    moved = changes.after_move(game, game.position.parse(typed), services.now())
    return await changes.commit(services, game, await _with_quick_reply(services, moved))


async def play_owed_reply(services: Services, game: Game) -> None:
    """Does nothing unless the computer is to move, or if the game changes while it thinks."""
    replied = game
    while replied.computer_to_move:
        replied = await _with_computer_move(services, replied)
    if replied is not game:
        with suppress(OutOfDate):
            await changes.commit(services, game, replied)


async def resign(services: Services, game: Game, player_id: int, *, prompted: bool = True) -> Game:
    side = require_playing(game, player_id)
    resigned = changes.forfeited(game, side, Ending.RESIGNED, services.now())
    return await changes.commit(services, game, resigned, prompted=prompted)


async def offer_draw(services: Services, game: Game, player_id: int, revision: int) -> Game:
    """If the opponent's offer stands, this accepts it."""
    side = require_playing(game, player_id, revision)
    if not changes.both_have_moved(game):
        raise Refusal("A draw can be offered once both sides have moved.")
    if game.draw_offered_by is side:
        raise Refusal("Your offer stands until your opponent accepts it or moves.")
    if game.draw_offered_by:
        return await changes.commit(
            services, game, changes.ended(game, Ending.AGREED, None, services.now())
        )
    async with services.db.transaction() as sql:
        if await games.set_draw_offer(sql, game, DrawOffer(side, len(game.position.moves))):
            await changes.expect_board(sql, game, services.now())
            return game
    # The opponent moved or offered at the same moment.
    return await offer_draw(services, await load(services, game.id), player_id, revision)


async def set_place(services: Services, game: Game, place: Place) -> Game:
    if place != game.place:
        async with services.db.transaction() as sql:
            await games.set_place(sql, game.id, place)
    return replace(game, place=place)


async def move_house(
    services: Services, game: Game, server_id: int, place: Place, player: Player
) -> Game:
    """Give a game a new place, when its old one can no longer be used."""
    async with services.db.transaction() as sql:
        await members.remember(sql, server_id, player)
        await games.set_server(sql, game.id, server_id)
        await games.set_place(sql, game.id, place)
        if game.is_turn_unshown and (fresh := changes.with_fresh_clock(game, services.now()).clock):
            await clocks.start(sql, game.id, game.turn_revision, fresh)
        await changes.expect_board(sql, game, services.now())
    return await load(services, game.id)


async def servers_with_matches(services: Services) -> set[int]:
    return await games.servers_with_matches(services.db.reader)


async def abort_matches_in(services: Services, server_id: int) -> None:
    """For a server that removed the bot, where nobody can move any more."""
    for game in await games.open_matches_in(services.db.reader, server_id):
        with suppress(OutOfDate):
            await changes.commit(
                services, game, changes.ended(game, Ending.ABORTED, None, services.now())
            )


def _require_no_twin(game: Game, playing: list[Game]) -> None:
    def terms(each: Game) -> tuple[object, ...]:
        return each.kind, each.position.variant, each.level, each.place.home_id

    for other in playing:
        if terms(other) == terms(game) and game.started_at - other.started_at < _SAME_SITTING:
            raise Refusal("That game has already begun. `/games` will take you to it.")


async def _with_quick_reply(services: Services, game: Game) -> Game:
    while game.computer_to_move and (
        game.kind is Kind.DAILY or ai.is_quick(game.position, _level(game))
    ):
        game = await _with_computer_move(services, game)
    return game


async def _with_computer_move(services: Services, game: Game) -> Game:
    if game.kind is Kind.DAILY:
        reply = await daily.reply(services, game)
    else:
        reply = await services.workers.choose(game.position, _level(game), seed=int(game.id, 16))
    return changes.after_move(game, reply, services.now())


def _level(game: Game) -> ai.Level:
    assert game.level
    return ai.Level(game.level)
