"""The wording of a practice game."""

from bot.model.modes import Practice
from bot.text.language import _, pgettext
from bot.text.markup import small
from bot.text.modes.mode_wording import ModeWording


class PracticeWording(ModeWording[Practice]):
    def terms(self) -> str:
        return pgettext("a game with a hint or an undo", "assisted") if self.game.assisted else ""

    def deadline(self) -> None:
        return None

    def cost_of_resigning(self) -> str:
        if self.game.assisted:
            return _("It was assisted, so it won't be recorded.")
        return super().cost_of_resigning()

    def aftermath(self, found: None) -> str:
        if not self.game.assisted:
            return ""
        return small(_("A hint or an undo was used, so it counts towards no record."))
