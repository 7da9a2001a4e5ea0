"""Finds the games that /review suggests as a member types.

Enter sends the first suggestion, so that one always means what was typed. A client may send a
suggestion's name in place of its value, so the two mean the same.
"""

import re
from collections.abc import Sequence

from bot.features.study.wording.history import own_finished_game
from bot.game.model.game import Game
from bot.language.markup import clipped, for_matching, without_controls

_LONGEST_GAME_NAME = 95
"""Leaves room in a choice's 100 characters for a number that tells namesakes apart."""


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
