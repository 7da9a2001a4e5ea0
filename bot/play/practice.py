"""Starting a practice game, and its hints and undo."""

from datetime import timedelta

from bot.model.game import Game
from bot.model.levels import Level
from bot.model.location import Location
from bot.model.modes import Practice
from bot.model.notices import About
from bot.model.player import Player
from bot.model.refusals import OutOfDate, Refusal, Why
from bot.model.views import Update
from bot.play import changes, computer, study
from bot.play.games import require_mode, require_room
from bot.play.services import Services, new_id
from bot.rules import Move, Position, Side, history, start
from bot.store import games, notices

_SAME_SITTING = timedelta(hours=1)
_HINT_MS = 300


async def begin(
    services: Services,
    server_id: int,
    location: Location,
    player: Player,
    position: Position,
    level: Level,
    side: Side,
    *,
    after: Game | None = None,
    only_one: bool = False,
) -> Update:
    """`after` is a finished game that this one follows. It can be followed only once.

    `only_one` is for a button, which is easily tapped twice.
    """
    now = services.now()
    game = Practice(
        id=new_id(),
        server_id=server_id,
        x=player if side is Side.X else None,
        o=player if side is Side.O else None,
        level=level,
        position=position,
        location=location,
        started_at=now,
        changed_at=now,
    )
    game = await computer.with_quick_reply(services, game.with_fresh_clock(now))
    async with services.db.transaction() as sql:
        if after and not await games.set_next_game(sql, after.id, game.id):
            raise Refusal(Why.NEXT_GAME_BEGUN)
        if only_one and any(_is_twin(game, each) for each in await games.open_for(sql, player.id)):
            raise Refusal(Why.GAME_BEGUN)
        await require_room(sql, player.id)
        await changes.begin(sql, game)
        if location.summary_id:
            await notices.add(sql, About.SUMMARY, server_id, game.id, now)
    return await computer.take_turn(services, game)


async def play_again(services: Services, game: Game, player: Player) -> Update:
    """The same game against the same computer, in the same place."""
    side, level = game.require_player(player.id), require_mode(game, Practice).level
    location, position = game.location.for_next_game(), start(game.position.variant)
    return await begin(
        services, game.server_id, location, player, position, level, side, after=game
    )


async def hint(services: Services, game: Game, player_id: int, revision: int) -> Move:
    async with study.one_at_a_time(services, player_id):
        await _mark_assisted(services, require_helpable(game, player_id, revision))
        appraisal, _ = await services.workers.appraise(game.position, _HINT_MS)
    assert appraisal.best
    return appraisal.best


async def undo(services: Services, game: Game, player_id: int, revision: int) -> Update:
    """Take back the player's last move, and the computer's reply to it."""
    game = require_helpable(game, player_id, revision)
    earlier = [each for each in history(game.position) if each.turn is game.persons_side][:-1]
    if not earlier:
        raise Refusal(Why.NOTHING_TO_UNDO)
    await _mark_assisted(services, game)
    undone = game.at_position(earlier[-1], services.now())
    await changes.commit(services, game, undone)
    return Update(undone)


def require_helpable(game: Game, player_id: int, revision: int) -> Practice:
    practice = require_mode(game, Practice, Why.NO_HELP_IN_THIS_MODE)
    practice.require_turn(player_id, revision)
    return practice


async def _mark_assisted(services: Services, game: Practice) -> None:
    async with services.db.transaction() as sql:
        if not await games.set_assisted(sql, game):
            raise OutOfDate(Why.GAME_CHANGED)


def _is_twin(game: Practice, other: Game) -> bool:
    return (
        isinstance(other, Practice)
        and (other.position.variant, other.level) == (game.position.variant, game.level)
        and other.location.home_id == game.location.home_id
        and game.started_at - other.started_at < _SAME_SITTING
    )
