"""The wording of a practice game."""

from bot.model.modes import Practice
from bot.text.language import NP_, _
from bot.text.markup import small
from bot.text.modes.mode_wording import ModeWording

ASSISTED = NP_("a game with a hint or an undo", "assisted")


class PracticeWording(ModeWording[Practice]):
    def terms(self) -> str:
        return ASSISTED() if self.game.assisted else ""

    def deadline(self) -> None:
        return None

    def cost_of_resigning(self) -> str:
        if self.game.assisted:
            return _("It was assisted, so it counts in no statistic.")
        return super().cost_of_resigning()

    def aftermath(self, found: None) -> str:
        if not self.game.assisted:
            return ""
        return small(_("A hint or an undo was used, so it counts towards no record."))
