"""/ultimate."""

from discord import app_commands

from bot.chat import options
from bot.chat.delivery.reply import Reply
from bot.chat.routing import Routes
from bot.chat.starting import play_computer
from bot.model.levels import Level
from bot.rules import Side, Ultimate
from bot.text import commands

routes = Routes()


@routes.command(
    "ultimate",
    commands.ULTIMATE,
    level=commands.LEVEL,
    side=commands.SIDE,
    private=commands.PRIVATE,
)
@app_commands.choices(level=options.LEVELS["ultimate"], side=options.SIDES)
async def ultimate(
    reply: Reply, level: str = "medium", side: str = "X", private: bool = False
) -> None:
    await play_computer(reply, Ultimate.start(), Level(level), Side(side), private=private)
