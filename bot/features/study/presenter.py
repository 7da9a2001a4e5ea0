"""Words a game that was taken up from a review."""

from bot.features.practice.presenter import PracticePresenter
from bot.game.services import Services
from bot.language import _
from bot.language.markup import small


class ContinuationPresenter(PracticePresenter):
    def title(self) -> str:
        return _("{game} from a review").format(game=super().title())

    def cost_of_resigning(self) -> str:
        return _("It counts in no statistic.")

    async def footnote(self, services: Services, server_id: int) -> str:
        return small(_("It counts in no statistic.")) if self.game.ending else ""
