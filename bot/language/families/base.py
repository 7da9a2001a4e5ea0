"""Says what every game has to say, and the sentences that the games share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, Generic, NamedTuple, TypeVar

from bot.language import Phrase, _, counted, ngettext, pgettext, pictures
from bot.language.markup import lines, sentences
from bot.rules import Move, MoveError, Position, Side, Square
from bot.rules.ultimate import DRAW_POINTS, WIN_POINTS

P = TypeVar("P", bound=Position)

Who = Callable[[Side], str | None]
"""A side's name, to begin a sentence, or None if the reader plays it and is to be called "You"."""

_LONGEST_TEXT = 4000


class Detail(IntEnum):
    """Each step down says the same in less room, or drops what can be worked out."""

    FULL = 3
    SHORT = 2
    TERSE = 1
    BARE = 0


@dataclass(frozen=True, slots=True)
class Guide:
    """Holds what is said of a game with no position in view."""

    name: Phrase
    rules: Phrase
    pitch: Phrase
    teaser: Phrase
    rules_label: Phrase
    play_label: Phrase
    daily_name: Phrase
    full_daily_name: Phrase
    """This is used where it stands beside another game's."""
    daily_label: Phrase
    daily_command: str
    gains: Phrase
    """A tie-break's {taken} and {lost}."""
    tie_rule: Phrase
    puzzle_name: Phrase


class Speed(NamedTuple):
    """Says what a win's bonus comes from."""

    marks: int
    par: int
    points_for_a_mark: int


class Wording(ABC, Generic[P]):
    """Gives the sentences about one position, in the language being spoken at the time."""

    guide: ClassVar[Guide]

    def __init__(self, position: P) -> None:
        self.position = position

    def title(self) -> str:
        """Name the variant, as in Quantum 4×4."""
        return self.guide.name()

    @abstractmethod
    def deeds(self, who: Who) -> Iterator[tuple[Side, str]]:
        """Give each move's side and a sentence on it, latest first, without replaying the game."""

    def last_deed(self, who: Who) -> str:
        """Say what the last move did, or nothing before the first."""
        return next((sentence for _side, sentence in self.deeds(who)), "")

    @abstractmethod
    def outcome(self) -> str:
        """Say why the game ended. Empty while it goes on."""

    def result(self) -> str:
        """Say which side won, and why. Empty while it goes on."""
        if (outcome := self.position.outcome) is None:
            return ""
        result = _("{side} won.") if outcome.winner else _("The game is drawn.")
        return sentences(result.format(side=outcome.winner), self.outcome())

    @abstractmethod
    def instruction(self, selected: Square | None = None) -> str:
        """Say what the player to move should tap. A selection that can begin no move is ignored."""

    @abstractmethod
    def how_to_type(self) -> str:
        """Return what follows the refusal of a typed move."""

    @abstractmethod
    def explain(self, error: MoveError) -> str:
        """Explain one of this family's own faults, and what would work."""

    def score(self, side: Side, points: int) -> str:
        """Say how `side` came by its points."""
        if points == DRAW_POINTS:
            return _("Score: **{points}**, for a draw.").format(points=points)
        if points < WIN_POINTS:
            return _("Score: **{points}**, for a loss.").format(points=points)
        marks, par, each = self._speed(side)
        return ngettext(
            "Score: **{points}**, from {win} for the win, and {bonus} for doing it in {marks} mark "
            "({each} for each under {par}).",
            "Score: **{points}**, from {win} for the win, and {bonus} for doing it in {marks} "
            "marks ({each} for each under {par}).",
            marks,
        ).format(
            points=points,
            win=WIN_POINTS,
            bonus=points - WIN_POINTS,
            marks=marks,
            par=par,
            each=each,
        )

    def won(self, name: str, side: Side, points: int) -> str:
        """Word a shared win, as in: Alice won in 15 marks: **125 points**."""
        marks = self._speed(side).marks
        score = counted("{count} point", "{count} points", points)
        # Translators: {score} is the message "{count} points".
        return ngettext(
            "{name} won in {marks} mark: **{score}**",
            "{name} won in {marks} marks: **{score}**",
            marks,
        ).format(name=name, marks=marks, score=score)

    def step_heading(self, total: int) -> str:
        """Head a review that has reached this position, as in **Move 3 of 10.**"""
        return _("**Move {number} of {total}.**").format(
            number=self.position.move_number, total=total
        )

    def review_move(self, move: Move, name: str) -> str:
        """Describe a move from this position, as in "Move 3: Alice played **e5**"."""
        return _("Move {number}: {name} played **{move}**.").format(
            number=self.position.move_number + 1, name=name, move=move
        )

    def replay_caption(self, total: int) -> pictures.Caption:
        """Caption the frame of a replay that shows the latest move."""
        title = pgettext("picture", "{side} played {move}")
        note = pgettext("picture", "move {number} of {total}")
        return pictures.Caption(
            title.format(side=pictures.MARK, move=self.position.moves[-1]),
            note.format(number=self.position.move_number, total=total),
        )

    def in_words(self, *, stopped: bool = False) -> str:
        """Enough to play by, a sentence or two to a line. If `stopped`, nobody is to move."""
        return self._fitted(_LONGEST_TEXT, lines, stopped)

    def alt_text(
        self, selected: Square | None = None, lead: str = "", *, stopped: bool = False
    ) -> str:
        """Describe it within Discord's limit on alt text, after any sentences in `lead`."""
        lead = sentences(lead, selected and self._selection(selected))
        words = self._fitted(pictures.LONGEST_ALT - len(lead) - 1, sentences, stopped)
        return sentences(lead, words)

    def _fitted(self, limit: int, joined: Callable[..., str], stopped: bool) -> str:
        for detail in Detail:
            text = joined(*self._description(detail, stopped))
            if len(text) <= limit:
                return text
        return pictures.shortened(text, limit)

    def _description(self, detail: Detail, stopped: bool) -> Iterator[str]:
        yield self._introduction()
        yield self.last_deed(str)
        if self.position.outcome:
            yield self.result()
        elif not stopped:
            yield from self._turn(detail)
        yield from self._marks(detail)

    @abstractmethod
    def _speed(self, side: Side) -> Speed: ...

    @abstractmethod
    def _introduction(self) -> str:
        """Names the game, and the corners of its grid."""

    @abstractmethod
    def _selection(self, selected: Square) -> str: ...

    @abstractmethod
    def _turn(self, detail: Detail) -> Iterator[str]:
        """Say who is to move, and what they may do."""

    @abstractmethod
    def _marks(self, detail: Detail) -> Iterator[str]:
        """Describe everything on the grid."""
