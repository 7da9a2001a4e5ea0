"""/quantum, and the Graph button."""

from discord import app_commands

from bot.chat import options, taps
from bot.chat.delivery.access import WordedRefusal
from bot.chat.delivery.reply import Reply
from bot.chat.posts.families.quantum import graph
from bot.chat.routing import Routes
from bot.chat.starting import play_computer
from bot.model.levels import Level
from bot.play import games
from bot.rules import Quantum, Side
from bot.text import commands, failures, results

routes = Routes()


@routes.command(
    "quantum",
    commands.QUANTUM,
    level=commands.LEVEL,
    size=commands.SIZE,
    side=commands.SIDE,
    private=commands.PRIVATE,
)
@app_commands.choices(level=options.LEVELS["quantum"], side=options.SIDES)
async def quantum(
    reply: Reply,
    level: str = "medium",
    size: options.Size = 3,
    side: str = "X",
    private: bool = False,
) -> None:
    await play_computer(reply, Quantum.start(size), Level(level), Side(side), private=private)


@routes.tap(taps.ShowGraph)
async def show_graph(reply: Reply, tap: taps.ShowGraph) -> None:
    game = await games.load(reply.services, tap.game_id)
    game.require_visible(reply.player.id, reply.channel_id)
    position, verdict = game.position, results.verdict(game)
    if not isinstance(position, Quantum):
        raise WordedRefusal(failures.UNKNOWN_TAP())
    await reply.private(await reply.services.workers.quick(lambda: graph(position, verdict)))
