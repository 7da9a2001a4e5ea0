"""What /move and /review suggest as a member types.

Enter sends the first suggestion, so that one always means what was typed. A client may send a
suggestion's name in place of its value, so the two mean the same.
"""

import re
from collections.abc import Sequence

from bot.model import limits
from bot.model.game import Game
from bot.play.typed_moves import TypedMove
from bot.rules.typed import in_latin
from bot.text.markup import clipped, for_matching, without_controls
from bot.text.titles import own_finished_game

_LONGEST_GAME_NAME = 95
"""Leaves room in a choice's 100 characters for a number that tells namesakes apart."""


def moves(here: Sequence[Game], move: TypedMove) -> list[str]:
    """Return what was typed, and then the legal moves that contain it."""
    typed, player_id = move.text, move.player_id
    if len(typed) > limits.LONGEST_INPUT:
        return []
    # With several games, a move written out for one could mean something else in another.
    meant = move.meaning_in(here[0]) if len(here) == 1 else None
    offered = [str(meant or typed)] if typed else []
    fragments = re.findall(r"[a-z][0-9]?|[0-9]", in_latin(typed))
    for game in here:
        if game.turn is game.side_of(player_id):
            written = map(str, game.position.legal_moves)
            offered += [each for each in written if all(part in each for part in fragments)]
    return list(dict.fromkeys(offered))


def finished_games(games: Sequence[Game], player_id: int, typed: str) -> dict[str, Game]:
    """Return the games that `typed` describes, by name: the one it names, then the newest."""
    wanted = _terms(typed)
    named = _named(games, player_id)
    fitting = [name for name in named if _describes(wanted, _terms(name))]
    fitting.sort(key=lambda name: _terms(name) != wanted)
    return {name: named[name] for name in fitting}


def _named(games: Sequence[Game], player_id: int) -> dict[str, Game]:
    """Namesakes are numbered from the oldest, so that a game which ends renames no other."""
    named: dict[str, Game] = {}
    taken = set()
    for game in reversed(games):
        name = plain = clipped(own_finished_game(game, player_id), _LONGEST_GAME_NAME)
        number = 1
        while _terms(name) in taken:
            number += 1
            name = f"{plain} ({number})"
        taken.add(_terms(name))
        named[name] = game
    return dict(reversed(named.items()))


def _terms(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\s,.:、]+", for_matching(without_controls(text)).replace("×", "x")))


def _describes(wanted: Sequence[str], terms: Sequence[str]) -> bool:
    """A word may be unfinished, but 2 March is not the 21st."""
    return all(
        word in terms if word.isdecimal() else any(_holds(term, word) for term in terms)
        for word in wanted
    )


def _holds(term: str, word: str) -> bool:
    """Nor is 2日 in 22日."""
    return re.search(rf"(?!(?<=\d)\d){re.escape(word)}", term) is not None
