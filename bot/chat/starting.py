"""Choosing a game, and starting one against the computer, as several commands and buttons do."""

from bot.chat.delivery import access, boards, threads
from bot.chat.delivery.reply import Reply
from bot.model.levels import Level
from bot.model.location import Board
from bot.model.views import Draft
from bot.play import practice, settings
from bot.rules import FAMILIES, Position, Side, start, variants_of
from bot.text.challenges import ONE_SIZE
from bot.text.families import family_name


async def play_computer(
    reply: Reply,
    position: Position,
    level: Level,
    side: Side,
    *,
    private: bool = False,
    only_one: bool = False,
) -> None:
    board, note = Board.at(reply.here), None
    private = private or await is_practice_private(reply)
    if not private:
        await access.require_to_play(reply)
        board, note = await threads.board_for_new_game(reply)
    sitting = practice.Sitting(board, reply.player, side, private)
    update = await practice.begin(reply.services, sitting, position, level, only_one=only_one)
    await boards.answer(reply, update, Draft(update.game.revision, note=note))


async def is_practice_private(reply: Reply) -> bool:
    return (await settings.get(reply.services, reply.server_id)).private_practice


def chosen_position(family: str | None, size: int | None) -> Position:
    """Return the empty board. With no family, it is the first that comes in that size."""
    for each in [family] if family else FAMILIES:
        variants = variants_of(each)
        if size is None:
            return start(next(iter(variants.values())))
        if size in variants:
            return start(variants[size])
    raise access.WordedRefusal(ONE_SIZE(game=family_name(each)))
