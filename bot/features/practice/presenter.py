"""Gives a practice game its words and its buttons."""

from bot.chat.board.presenter import ASSISTED, Presenter
from bot.chat.post import Button
from bot.chat.words import names
from bot.features.practice import taps, wording
from bot.features.practice.model import Practice
from bot.game.services import Services
from bot.language import _
from bot.language.markup import small


class PracticePresenter(Presenter[Practice]):
    gives_example = True

    def terms(self) -> str:
        return ASSISTED() if self.game.assisted else ""

    def deadline(self) -> None:
        return None

    def cost_of_resigning(self) -> str:
        if self.game.assisted:
            return _("It was assisted, so it counts in no statistic.")
        return super().cost_of_resigning()

    async def footnote(self, services: Services, server_id: int) -> str:
        if not (self.game.ending and self.game.assisted):
            return ""
        return small(_("A hint or an undo was used, so it counts towards no record."))

    def buttons(self) -> list[Button]:
        is_waiting = self.game.computer_to_move
        hint = self.button(wording.HINT(), taps.Hint, disabled=is_waiting)
        undo = self.button(wording.UNDO(), taps.Undo, disabled=is_waiting)
        return [hint] if self.game.is_first_turn else [hint, undo]

    def last_buttons(self) -> list[Button]:
        again = self.way_on(wording.PLAY_AGAIN(), taps.PlayAgain)
        if level := self.game.level_earned:
            return [
                self.way_on(wording.NEXT_LEVEL(level=names.LEVELS[level]()), taps.NextLevel),
                again,
            ]
        return [again]
