"""What a game is called: over its board, on its thread, and in a list of one's own."""

from functools import partial

from bot.model.game import Ending, Game
from bot.model.seat import Player
from bot.rules import Side
from bot.text import modes, names
from bot.text.families import wording
from bot.text.language import _, day_name, ngettext
from bot.text.markup import clipped, facts, length
from bot.text.modes.practice import ASSISTED

_LONGEST_THREAD_NAME = 100


def heading(game: Game, *, public: bool = False) -> str:
    mode = modes.of(game)
    if not (mode.names_opponent or public):
        side = game.side_of(game.people[0].id)
        return facts(f"**{mode.title()}**", _("you are {side}").format(side=side))
    x, o = (names.of_side(game, side) for side in Side)
    return facts(f"**{mode.title()}**", _("{x} (X) vs {o} (O)").format(x=x, o=o), mode.terms())


def thread_name(game: Game) -> str:
    # Translators: a thread's name.
    name = partial(_("{game}: {x} vs {o}").format, game=wording(game.position).title())
    room_for_each = (_LONGEST_THREAD_NAME - length(name(x="", o=""))) // 2
    x, o = (
        names.bare_name(seat)
        if isinstance(seat, Player)
        else _("{level} computer").format(level=names.LEVELS[seat.level]())
        for seat in game.seats
    )
    return name(x=clipped(x, room_for_each), o=clipped(o, room_for_each))


def shared_thread_name(game: Game) -> str:
    """Name a thread that several games will use, by their terms and not their players."""
    mode = modes.of(game)
    return clipped(facts(mode.title(), mode.terms()), _LONGEST_THREAD_NAME)


def own_game(game: Game, player_id: int, *, bare: bool = False, title: str = "") -> str:
    """Return a game as one of its players would name it."""
    title = title or modes.of(game).title()
    if not modes.of(game).names_opponent:
        return title
    opponent = names.of_side(game, game.require_player(player_id).other, bare=bare)
    return _("{game} against {opponent}").format(game=title, opponent=opponent)


def own_open_game(game: Game, player_id: int) -> str:
    count = game.position.move_number
    return ngettext("{game}, {count} move", "{game}, {count} moves", count).format(
        game=own_game(game, player_id, bare=True), count=count
    )


def own_finished_game(game: Game, player_id: int) -> str:
    date = day_name(game.changed_at.date(), "MMMd")
    return finished_game(game, player_id, date, bare=True)


def finished_game(game: Game, player_id: int, date: str, *, bare: bool = False) -> str:
    if game.ending is Ending.ABORTED:
        # Translators: these five are lines in a list of someone's finished games.
        name = _("{date}, aborted: {game}")
    elif game.ending is Ending.EXPIRED:
        name = _("{date}, expired: {game}")
    elif game.winner is None:
        name = _("{date}, drawn: {game}")
    elif game.winner is game.side_of(player_id):
        name = _("{date}, won: {game}")
    else:
        name = _("{date}, lost: {game}")
    line = name.format(date=date, game=own_game(game, player_id, bare=bare))
    return facts(line, ASSISTED() if game.was_aided else None)
