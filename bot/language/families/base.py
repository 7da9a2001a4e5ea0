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
_LONGEST_GRID = 2800
"""This leaves room in a post for the rest of a board's words."""
_BRIEF = 600
"""Alt text is read aloud, so it gives up detail to stay this short where it can."""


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
    goal: Phrase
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

    @abstractmethod
    def flaw(self, played: Move, better: Move, reply: Move | None) -> str:
        """Say what the rules alone show to be wrong with a move from this position, if anything."""

    def workings(self, move: Move) -> str:
        """Explain a move from this position whose effect takes working out."""
        return ""

    def replay_caption(self, total: int) -> pictures.Caption:
        """Caption the frame of a replay that shows the latest move."""
        title = pgettext("picture", "{side} played {move}")
        note = pgettext("picture", "move {number} of {total}")
        return pictures.Caption(
            title.format(side=pictures.MARK, move=self.position.moves[-1]),
            note.format(number=self.position.move_number, total=total),
        )

    @abstractmethod
    def tip(self, turns_taken: int, selected: Square | None) -> str:
        """Tell a newcomer, who has had that many turns, the rule that matters now, if one does."""

    def in_words(self, *, stopped: bool = False) -> str:
        """Enough to play by, a sentence or two to a line. If `stopped`, nobody is to move."""
        return self._fitted(lambda each: lines(*self._description(each, stopped)), _LONGEST_TEXT)

    def grid_in_words(self, *, stopped: bool = False) -> str:
        """Say the same, to follow words that have told of the turn and the last move."""
        return self._fitted(lambda each: lines(*self._grid(each, stopped)), _LONGEST_GRID)

    def alt_text(
        self, selected: Square | None = None, lead: str = "", *, stopped: bool = False
    ) -> str:
        """Describe it within Discord's limit on alt text, after any sentences in `lead`."""
        lead = sentences(lead, selected and self._selection(selected))
        text = self._fitted(lambda each: sentences(lead, *self._description(each, stopped)), _BRIEF)
        return pictures.shortened(text, pictures.LONGEST_ALT)

    def _fitted(self, describe: Callable[[Detail], str], limit: int) -> str:
        """Return the fullest description that fits, or else the barest."""
        for detail in Detail:
            if len(text := describe(detail)) <= limit:
                break
        return text

    def _description(self, detail: Detail, stopped: bool) -> Iterator[str]:
        """What a player needs soonest comes first."""
        if self.position.outcome:
            yield self.result()
        elif not stopped:
            yield _("{side} to move.").format(side=self.position.turn)
        yield self.last_deed(str)
        if not (stopped or self.position.outcome):
            yield from self._choices(detail)
        yield from self._grid(detail, stopped)

    def _grid(self, detail: Detail, stopped: bool) -> Iterator[str]:
        if not (stopped or self.position.outcome):
            yield from self._threats(detail)
        yield self._introduction()
        yield from self._marks(detail)

    @abstractmethod
    def _speed(self, side: Side) -> Speed: ...

    @abstractmethod
    def _introduction(self) -> str:
        """Names the game, and the corners of its grid."""

    @abstractmethod
    def _selection(self, selected: Square) -> str: ...

    @abstractmethod
    def _choices(self, detail: Detail) -> Iterator[str]:
        """Say where the side to move may play."""

    @abstractmethod
    def _threats(self, detail: Detail) -> Iterator[str]:
        """Say what is one mark from complete, as the picture shows. It looks no further ahead."""

    @abstractmethod
    def _marks(self, detail: Detail) -> Iterator[str]:
        """Describe everything on the grid."""
