"""Reads a record as people paste it: in a code block, numbered, punctuated, or with no name."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.core import Position
from bot.rules.errors import CommonFault, MoveError, UnreadableError
from bot.rules.families import FAMILIES, start, variants_of
from bot.rules.records import read_move
from bot.rules.typed import in_latin

_DASHES = r"-\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}"
_SCORE = r"(?:[01]|0[.,]5|1[/\N{FRACTION SLASH}]2)"
_RESULT = re.compile(
    rf"\b(?:result\W*)?(?:{_SCORE} ?[{_DASHES}:] ?{_SCORE}|[xo] w(?:ins|on)|drawn?)\W*$"
)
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

    @property
    def goes_past_a_draw(self) -> bool:
        """Other sites play on where our rules see that nobody can win."""
        outcome = self.position.outcome
        is_drawn = outcome is not None and outcome.winner is None
        return is_drawn and bool(self.unplayed) and all(map(self._is_on_grid, self.unplayed))

    @property
    def is_readable(self) -> bool:
        return self.error is None or self.goes_past_a_draw

    def _is_on_grid(self, word: str) -> bool:
        try:
            return all(square.is_on_grid(self.position.size) for square in read_move(word).squares)
        except MoveError:
            return False


def read(pasted: str) -> Pasted | None:
    """Return the reading that fits best, or None if the text was not meant as a record.

    With no name or size, it is the game whose moves are written that way, on the smallest grid.
    """
    text = "".join(letter for letter in in_latin(pasted) if unicodedata.category(letter) != "Cf")
    text = _RESULT.sub(" ", _FULL_NAME.sub(" ", _OTHER_NAME.sub("ultimate", text)))
    heading = _HEADING.match(text)
    words = _words(text[heading.end() :] if heading else text)
    if len(_SQUARE.findall(" ".join(words))) < (1 if heading else 2):
        return None
    starts = _starts(heading)
    if not (starts and (heading or _SQUARE.match(words[0]))):
        return _of_no_game()
    has_dashes = any("-" in word for word in words)
    starts.sort(key=lambda each: _takes_pairs(each) != has_dashes)
    readings = [_played(each, words, has_dashes=has_dashes) for each in starts]
    return min(readings, key=lambda each: (not each.is_readable, len("-".join(each.unplayed))))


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


def _of_no_game() -> Pasted:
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
