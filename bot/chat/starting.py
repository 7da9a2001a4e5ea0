"""Starting a game against the computer, as several commands and buttons do."""

from bot.chat.delivery import access, boards, threads
from bot.chat.delivery.reply import Reply
from bot.model.levels import Level
from bot.model.views import Draft
from bot.play import practice
from bot.rules import Position, Side


async def play_computer(
    reply: Reply, position: Position, level: Level, side: Side, *, only_one: bool = False
) -> None:
    await access.require_to_play(reply)
    location, note = await threads.location_for(reply)
    update = await practice.begin(
        reply.services,
        reply.server_id,
        location,
        reply.player,
        position,
        level,
        side,
        only_one=only_one,
    )
    await boards.answer(reply, update, Draft(update.game.revision, note=note))
