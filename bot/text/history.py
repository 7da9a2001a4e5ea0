"""/history."""

from bot.model.history import HistoryPage
from bot.text import names
from bot.text.language import _, ngettext, number
from bot.text.markup import calendar_date, facts, lines, small
from bot.text.titles import finished_game


def page(shown: HistoryPage, viewer_id: int) -> str:
    player = shown.player
    total = ngettext("{count} finished game", "{count} finished games", shown.total)
    place = _("page {number} of {pages}").format(number=shown.number + 1, pages=shown.count)
    games = (
        f"`{rank}` {finished_game(game, player.id, calendar_date(game.changed_at))}"
        for rank, game in shown.numbered
    )
    footnote = _("`/ultimate`, `/quantum` or `/daily` starts one.") if not shown.total else ""
    if player.id != viewer_id:
        footnote = _(
            "You see their games with you, and their public ones in this channel and its threads. "
            "A Daily appears once its date is over everywhere."
        )
    return lines(
        facts(
            f"**{names.name(player)}**",
            total.format(count=number(shown.total)),
            place if shown.count > 1 else None,
        ),
        *games,
        small(footnote),
    )
