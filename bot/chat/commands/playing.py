"""Starting a game against the computer, and the buttons on a board."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from discord import app_commands

from bot.ai import Level
from bot.chat.delivery import access, boards, threads
from bot.chat.delivery.calls import Undelivered
from bot.chat.delivery.reply import Reply
from bot.chat.posts import families, positions
from bot.chat.posts.board import Draft
from bot.chat.routing import UNKNOWN_TAP, Routes
from bot.model.game import Game, Kind
from bot.play import games
from bot.play.refusals import OutOfDate, Refusal
from bot.rules import Position, Quantum, Side, Square, Ultimate, start

routes = Routes()

Size = app_commands.Range[int, 3, 8]
SIZE_HELP = "Squares along a side, 3 (default) to 8. From 5 up, good players nearly always draw"
_LEVEL_HELP = "How well the computer plays (default: medium)"
_SIDE_HELP = "X (default) moves first"
_LEVELS = [app_commands.Choice(name=level.value, value=level.value) for level in Level]
SIDES = [app_commands.Choice(name=side.value, value=side.value) for side in Side]


@routes.command("ultimate", "Play Ultimate Tic-Tac-Toe against the computer")
@app_commands.describe(level=_LEVEL_HELP, side=_SIDE_HELP)
@app_commands.choices(level=_LEVELS, side=SIDES)
async def ultimate(reply: Reply, level: str = "medium", side: str = "X") -> None:
    await play_computer(reply, Ultimate.start(), Level(level), Side(side))


@routes.command("quantum", "Play Quantum Tic-Tac-Toe against the computer")
@app_commands.describe(level=_LEVEL_HELP, size=SIZE_HELP, side=_SIDE_HELP)
@app_commands.choices(level=_LEVELS, side=SIDES)
async def quantum(reply: Reply, level: str = "medium", size: Size = 3, side: str = "X") -> None:
    await play_computer(reply, Quantum.start(size), Level(level), Side(side))


@routes.tap("new")
async def new_game(reply: Reply, name: str, level: Level) -> None:
    await play_computer(reply, start(name), level, Side.X, only_one=True)


async def play_computer(
    reply: Reply, position: Position, level: Level, side: Side, *, only_one: bool = False
) -> None:
    await access.require_to_play(reply)
    place, note = await threads.place_for(reply)
    game = await games.start_against_computer(
        reply.services,
        reply.server_id,
        place,
        reply.player,
        position,
        level,
        side,
        only_one=only_one,
    )
    await boards.advance(reply, game, draft=Draft(game.revision, note=note))


@routes.tap("again")
async def play_again(reply: Reply, game_id: str, _revision: int) -> None:
    await access.require_to_play(reply)
    finished = await games.load(reply.services, game_id)
    game = await games.play_again(reply.services, finished, reply.player)
    with suppress(Undelivered):
        await boards.advance(reply, finished, tapped=reply.interaction.message)
    await boards.advance(reply, game)


@asynccontextmanager
async def tapped_game(reply: Reply, game_id: str) -> AsyncIterator[Game]:
    """The game of a tapped board. If the board was out of date, says so and mends it."""
    game = await games.load(reply.services, game_id)
    try:
        yield game
    except OutOfDate as refusal:
        assert reply.interaction.message
        if game.kind is Kind.DAILY:
            await boards.advance(reply, game, draft=Draft(game.revision, note=str(refusal)))
            return
        with suppress(Undelivered):
            await reply.private(str(refusal))
        await boards.mend(reply.client, game, reply.interaction.message)


async def redraw(reply: Reply, game: Game, draft: Draft | None = None) -> None:
    await boards.advance(reply, game, draft=draft, tapped=reply.interaction.message)


@routes.tap("move")
async def move(reply: Reply, game_id: str, revision: int, played: str) -> None:
    async with tapped_game(reply, game_id) as game:
        await redraw(
            reply, await games.move(reply.services, game, reply.player.id, played, revision)
        )


@routes.tap("select")
async def select(reply: Reply, game_id: str, revision: int, square: str) -> None:
    async with tapped_game(reply, game_id) as game:
        games.require_turn(game, reply.player.id, revision)
        selected = Square.parse(square)
        selected.require_on_grid(game.position.size)
        has_picture = bool(reply.interaction.message and reply.interaction.message.attachments)
        await redraw(reply, game, Draft(revision, selected, keeps_picture=has_picture))


@routes.tap("back")
async def back(reply: Reply, game_id: str, revision: int) -> None:
    async with tapped_game(reply, game_id) as game:
        games.require_turn(game, reply.player.id, revision)
        await redraw(reply, game, Draft(revision))


@routes.tap("draw")
async def offer_draw(reply: Reply, game_id: str, revision: int) -> None:
    async with tapped_game(reply, game_id) as game:
        await redraw(reply, await games.offer_draw(reply.services, game, reply.player.id, revision))


routes.tap("agree")(offer_draw)


@routes.tap("graph")
async def graph(reply: Reply, game_id: str, _revision: int) -> None:
    game = await games.load(reply.services, game_id)
    if not isinstance(game.position, Quantum):
        raise Refusal(UNKNOWN_TAP)
    await reply.private(await reply.services.workers.quick(lambda: positions.graph(game)))


@routes.tap("rules")
async def rules(reply: Reply, family: str) -> None:
    await reply.private(families.RULES.get(family, UNKNOWN_TAP))
