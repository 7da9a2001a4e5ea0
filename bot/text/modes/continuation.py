"""The wording of a game that was taken up from a review."""

from bot.text.language import _
from bot.text.markup import small
from bot.text.modes.practice import PracticeWording


class ContinuationWording(PracticeWording):
    def title(self) -> str:
        return _("{game} from a review").format(game=super().title())

    def cost_of_resigning(self) -> str:
        return _("It counts in no statistic.")

    def aftermath(self, found: None) -> str:
        return small(_("It counts in no statistic."))
