"""Reads a record as people paste it: in a code block, numbered, punctuated, or with no name."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.core import Position
from bot.rules.errors import CommonFault, MoveError, UnreadableError
from bot.rules.families import FAMILIES, start, variants_of
from bot.rules.notations import Notation, translations
from bot.rules.records import read_move
from bot.rules.typed import in_latin

_DASHES = r"-\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}"
_SCORE = r"(?:[01]|0[.,]5|1[/\N{FRACTION SLASH}]2)"
_RESULT = re.compile(
    rf"\b(?:result\W*)?(?:{_SCORE} ?[{_DASHES}:] ?{_SCORE}|[xo] w(?:ins|on)|drawn?)\W*$"
)
_DECIDED = re.compile(r"(?<!\S)(?:1-0|0-1|1\D2-1\D2|\*|[xo] w(?:ins|on)|drawn?)\W*$")
"""These results are no move in any notation of numbers."""
_TAG_OR_COMMENT = re.compile(
    r'\[\w+ +"[^"]*" *\]|\{(?![a-z]\d\W*\})[^{}]*\}|```(?:pgn|te?xt)\b|(?<=\S)\s+# .*'
)
_LINK = re.compile(r"(?:https?://|www\.|\buttt\.ai/|/init\?)\S*")
_ACTIONS = re.compile(r"[?&]actions=([^&#>\s]+)")
_FOREIGN_GAME = start("ultimate")
"""Other sites' notations are all for this."""
_FULL_NAME = re.compile(r"tic\W?tac\W?toe|noughts\W+(?:and\W+)?crosses")
_HEADING = re.compile(rf"[\W_]*({'|'.join(FAMILIES)})(?:\W*([3-9])(?: ?[x×] ?\2)?\b|(?![a-z]))")
_OTHER_NAME = re.compile(r"\b(?:uttt|super|meta)\b")
_SIDE_OR_MOVE_NUMBER = re.compile(r"\b[xo]\d*\b|\b\d+[.)]")
_PAIR = re.compile(rf"\b([a-z]\d)(?:\s*[{_DASHES}]+\s*)?([a-z]\d)\b")
_WORD = re.compile(r"(?:(?<=\s)[(\[{~])?[\w×]+(?:\+\w+)?")
"""A bracket stays on its word, because it may mean that the move was not played."""
_SQUARE = re.compile(r"\b[a-z]\d")


class Pasted(NamedTuple):
    position: Position
    unplayed: Sequence[str]
    """These are the words from the first that could not be played."""
    error: MoveError | None = None
    notation: Notation = Notation.OURS
    rival: "Pasted | None" = None
    """The same text is this other legal game too, and so cannot be read."""

    @property
    def goes_past_a_draw(self) -> bool:
        """Other sites play on where our rules see that nobody can win."""
        outcome = self.position.outcome
        is_drawn = outcome is not None and outcome.winner is None
        return is_drawn and bool(self.unplayed) and all(map(self._is_on_grid, self.unplayed))

    @property
    def is_readable(self) -> bool:
        return (self.error is None or self.goes_past_a_draw) and not self.rival

    def _is_on_grid(self, word: str) -> bool:
        try:
            return all(square.is_on_grid(self.position.size) for square in read_move(word).squares)
        except MoveError:
            return False


def read(pasted: str, *, may_be_empty: bool = False) -> Pasted | None:
    """Return the reading that fits best, or None if the text was not meant as a record.

    With no name or size, it is the game whose moves are written that way, on the smallest grid.
    A game's name alone is its empty grid, if the record `may_be_empty`.
    """
    text = "".join(letter for letter in in_latin(pasted) if unicodedata.category(letter) != "Cf")
    text = _TAG_OR_COMMENT.sub(" ", text)
    if link := _LINK.search(text):
        in_link = _ACTIONS.search(link[0])
        no_moves = Pasted(_FOREIGN_GAME, [], UnreadableError(CommonFault.NO_MOVES_IN_LINK))
        return (in_link and _foreign(in_link[1])) or no_moves
    text = _FULL_NAME.sub(" ", _OTHER_NAME.sub("ultimate", text.removeprefix("actions=")))
    heading = _HEADING.match(text)
    if heading is None or heading[1] == _FOREIGN_GAME.family:
        # What follows the name may be its size, or may be the first move.
        for end in (heading.end(1), heading.end()) if heading else (0,):
            if foreign := _foreign(text[end:]):
                return foreign
    text = text[heading.end() :] if heading else text
    words = _words(_RESULT.sub(" ", text))
    is_name_alone = may_be_empty and heading and not words
    if len(_SQUARE.findall(" ".join(words))) < (1 if heading else 2) and not is_name_alone:
        return None
    starts = _starts(heading)
    if not (starts and (heading or _SQUARE.match(words[0]))):
        return of_no_game()
    has_dashes = any("-" in word for word in words)
    starts.sort(key=lambda each: _takes_pairs(each) != has_dashes)
    readings = [_played(each, words, has_dashes=has_dashes) for each in starts]
    return min(readings, key=lambda each: (not each.is_readable, len("-".join(each.unplayed))))


def _foreign(text: str) -> Pasted | None:
    """Punctuation decides between two notations, and otherwise only one may give a legal game."""
    found = [*translations(_DECIDED.sub(" ", re.sub(f"[{_DASHES}]", "-", text)))]
    readings = [
        _played(_FOREIGN_GAME, each.words, has_dashes=False)._replace(notation=each.notation)
        for each in [each for each in found if each.is_exact] or found
    ]
    readings.sort(key=lambda each: 0 if each.is_readable else len(each.unplayed))
    if readings[1:] and readings[1].is_readable:
        return readings[0]._replace(rival=readings[1])
    return next(iter(readings), None)


def _words(text: str) -> list[str]:
    """Return the moves, and any stray word: none is dropped to make a record legal."""
    text = _PAIR.sub(r"\1+\2", _SIDE_OR_MOVE_NUMBER.sub(" ", text))
    words = [word.replace("+", "-") for word in _WORD.findall(text)]
    # Bare numbers are move numbers only if they count from 1.
    numbers = [word for word in words if word.isdecimal()]
    if words[:1] == ["1"] and numbers == [str(each + 1) for each in range(len(numbers))]:
        return [word for word in words if not word.isdecimal()]
    return words


def _starts(heading: re.Match[str] | None) -> list[Position]:
    family, size = heading.groups() if heading else (None, None)
    every = [start(name) for each in FAMILIES for name in variants_of(each).values()]
    named = [each for each in every if family in (None, each.family)]
    return [each for each in named if size in (None, str(each.size))]


def of_no_game() -> Pasted:
    variants = ", ".join(each for family in FAMILIES for each in variants_of(family).values())
    error = UnreadableError(CommonFault.UNKNOWN_VARIANT, variants=variants)
    return Pasted(start(FAMILIES[0]), [], error)


def _takes_pairs(position: Position) -> bool:
    return not position.outcome and len(position.legal_moves[0].squares) > 1


def _played(position: Position, words: Sequence[str], *, has_dashes: bool) -> Pasted:
    """A dash only separates moves in a game without pairs, and a pair need not have one."""
    has_pairs = _takes_pairs(position)
    left = [*words] if has_pairs else [part for word in words for part in word.split("-")]
    while left:
        if has_pairs and not has_dashes and _takes_pairs(position):
            left[:2] = ["-".join(left[:2])]
        try:
            position = position.play(read_move(left[0]))
        except MoveError as error:
            error.number_in_record = len(position.moves) + 1
            return Pasted(position, left, error)
        del left[0]
    return Pasted(position, [])
