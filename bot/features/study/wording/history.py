"""Words a member's finished games, for /history and for /review's suggestions."""

from dataclasses import replace

from bot.chat.board.presenter import ASSISTED
from bot.chat.board.titles import own_game
from bot.chat.words import names
from bot.features.study.model.history import MOST_EXPORTED, HistoryPage
from bot.game.model.game import Ending, Game
from bot.game.model.seat import Player, seated
from bot.language import NP_, _, counted, day_name, ngettext, number
from bot.language.markup import calendar_date, facts, lines, small
from bot.rules import Side

REVIEW_NUMBER = NP_("button", "Review {number}")


def page(shown: HistoryPage, viewer_id: int) -> str:
    player = shown.player
    total = ngettext("{count} finished game", "{count} finished games", shown.total)
    place = _("page {number} of {pages}").format(number=shown.number + 1, pages=shown.count)
    games = (
        facts(
            f"`{rank}` {finished_game(game, player.id, calendar_date(game.changed_at))}",
            counted("{count} move", "{count} moves", game.position.move_number),
        )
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


def own_finished_game(game: Game, player_id: int) -> str:
    date = day_name(game.changed_at.date(), "MMMd")
    return finished_game(game, player_id, date, bare=True)


def finished_game(game: Game, player_id: int, date: str, *, bare: bool = False) -> str:
    if game.ending is Ending.ABORTED:
        # Translators: these five are lines in a list of someone's finished games.
        name = _("{date}, aborted: {game}")
    elif game.ending is Ending.EXPIRED:
        name = _("{date}, expired: {game}")
    elif game.winner is None:
        name = _("{date}, drawn: {game}")
    elif game.winner is game.side_of(player_id):
        name = _("{date}, won: {game}")
    else:
        name = _("{date}, lost: {game}")
    line = name.format(date=date, game=own_game(game, player_id, bare=bare))
    return facts(line, ASSISTED() if game.was_aided else None)


def export_line(game: Game, player: Player) -> str:
    """What follows the # is passed over when the line is pasted back."""
    own = game.require_player(player.id)
    # They are named as they are here, and not as in the server where they began it.
    game = replace(game, seats=seated(own, player, game.seat(own.other)))
    sides = (f"{side}: {names.of_side(game, side, bare=True)}" for side in Side)
    result = {Side.X: "1-0", None: "1/2-1/2", Side.O: "0-1"}[game.winner]
    has_result = game.ending and game.ending.has_result
    about = facts(f"{game.changed_at:%Y-%m-%d}", *sides, result if has_result else "*")
    return f"{game.position.record} # {about}"


def exported(count: int) -> str:
    return lines(
        counted("{count} finished game", "{count} finished games", count),
        _("Paste any line into `/review` or `/analysis`."),
        _("Older ones are left out.") if count >= MOST_EXPORTED else None,
    )
