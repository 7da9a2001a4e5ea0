"""/help, and the Rules button."""

from bot.chat import taps
from bot.chat.delivery.reply import Reply
from bot.chat.posts.guide import overview
from bot.chat.routing import Routes
from bot.rules import FAMILIES
from bot.text import commands, failures
from bot.text.families import rules_of

routes = Routes()


@routes.command("help", commands.HELP)
async def show_help(reply: Reply) -> None:
    await reply.private(overview(reply.interaction.application_id))


@routes.tap(taps.ShowRules)
async def show_rules(reply: Reply, tap: taps.ShowRules) -> None:
    await reply.private(rules_of(tap.family) if tap.family in FAMILIES else failures.UNKNOWN_TAP())
