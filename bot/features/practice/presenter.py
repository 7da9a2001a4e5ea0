"""Gives a practice game its words and its buttons."""

from typing import ClassVar, TypeVar

from bot.chat.board.presenter import ASSISTED, Presenter
from bot.chat.post import Button
from bot.chat.words import names
from bot.features.practice import taps, wording
from bot.features.practice.model import Practice, UntimedGame
from bot.game.services import Services
from bot.language import Phrase, _
from bot.language.markup import small

U = TypeVar("U", bound=UntimedGame)


class UntimedPresenter(Presenter[U]):
    ask_about_hint: ClassVar[Phrase] = wording.ASK_ABOUT_HINT

    def deadline(self) -> None:
        return None

    def buttons(self) -> list[Button]:
        """An emoji keeps it from looking like one of the pad's squares."""
        is_waiting = self.game.computer_to_move
        return [self.button(wording.HINT(), taps.Hint, disabled=is_waiting, emoji="💡")]


class PracticePresenter(UntimedPresenter[Practice]):
    gives_example = True

    def terms(self) -> str:
        return ASSISTED() if self.game.assisted else ""

    def cost_of_resigning(self) -> str:
        if self.game.would_abort:
            return _("It counts in no statistic.")
        if self.game.assisted:
            return _("It was assisted, so it counts in no statistic.")
        return super().cost_of_resigning()

    async def footnote(self, services: Services, server_id: int) -> str:
        if not (self.game.ending and self.game.assisted):
            return ""
        return small(_("A hint or an undo was used, so it counts towards no record."))

    def buttons(self) -> list[Button]:
        is_idle = self.game.computer_to_move or self.game.is_unplayed
        undo = self.button(wording.UNDO(), taps.Undo, disabled=is_idle, emoji="↩️")
        return [*super().buttons(), undo]

    def last_buttons(self) -> list[Button]:
        game, buttons = self.game, [self.way_on(wording.PLAY_AGAIN(), taps.PlayAgain)]
        if level := game.next_level:
            label = wording.NEXT_LEVEL(level=names.LEVELS[level]())
            buttons.insert(0, self.way_on(label, taps.NextLevel))
        has_lost = game.winner is game.persons_side.other
        return [*buttons, self.lesson_button()] if has_lost else buttons
