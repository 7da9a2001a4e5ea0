"""Words what a game is called: over its board, on its thread, and in a list of one's own."""

from functools import partial

from bot.chat.board.presenter import presenter_of
from bot.chat.words import names
from bot.game.model.game import Game
from bot.game.model.seat import Computer
from bot.language import _, counted
from bot.language.families import wording
from bot.language.markup import clipped, facts, length
from bot.rules import Side

LONGEST_THREAD_NAME = 100


def heading(game: Game, *, public: bool = False) -> str:
    mode = presenter_of(game)
    if game.is_private and not (mode.names_opponent or public):
        side = game.side_of(game.people[0].id)
        return facts(f"**{mode.title()}**", _("you are {side}").format(side=side))
    x, o = (names.of_side(game, side) for side in Side)
    return facts(f"**{mode.title()}**", _("{x} (X) vs {o} (O)").format(x=x, o=o), mode.terms())


def thread_name(game: Game) -> str:
    # Translators: a thread's name.
    name = partial(_("{game}: {x} vs {o}").format, game=wording(game.position).title())
    room_for_each = (LONGEST_THREAD_NAME - length(name(x="", o=""))) // 2
    x, o = (
        _("{level} computer").format(level=names.LEVELS[seat.level]())
        if isinstance(seat := game.seat(side), Computer)
        else names.of_side(game, side, bare=True)
        for side in Side
    )
    return name(x=clipped(x, room_for_each), o=clipped(o, room_for_each))


def own_game(game: Game, player_id: int, *, bare: bool = False, title: str = "") -> str:
    """Return a game as one of its players would name it."""
    title = title or presenter_of(game).title()
    if not presenter_of(game).names_opponent:
        return title
    opponent = names.of_side(game, game.require_player(player_id).other, bare=bare)
    return _("{game} against {opponent}").format(game=title, opponent=opponent)


def progress(game: Game) -> str:
    """Say how far a game has come, which tells it from others with the same name."""
    position = game.position
    moves = counted("{count} move", "{count} moves", position.move_number)
    return f"{moves} ({position.moves[-1]})" if position.moves else moves
