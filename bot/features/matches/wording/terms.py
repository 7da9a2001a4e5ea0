"""Words a match's terms, its clocks and its running score."""

from datetime import timedelta

from bot.chat.words import names
from bot.features.matches.model.match import RATED_GAMES_A_DAY, Match, Terms
from bot.game.model.clock import Pace
from bot.language import N_, _, counted, pgettext
from bot.language.families import wording
from bot.language.markup import countdown, facts, sentences
from bot.rules import Side, start

PACES = {
    Pace.BLITZ: N_("30 seconds a move"),
    Pace.LIVE: N_("5 minutes a move"),
    Pace.HOUR: N_("an hour a move"),
    Pace.DAY: N_("a day a move"),
    Pace.SLOW: N_("3 days a move"),
}


def conditions(terms: Terms, *, rated: bool) -> str:
    is_rated = pgettext("a match", "rated") if rated else pgettext("a match", "unrated")
    return facts(_timing(terms), is_rated)


def in_brief(terms: Terms) -> str:
    return facts(wording(start(terms.variant)).title(), _timing(terms))


def too_many_to_rate() -> str:
    return counted(
        "Only {count} game a day is rated for the same two players.",
        "Only {count} games a day are rated for the same two players.",
        RATED_GAMES_A_DAY,
    )


def banks(game: Match) -> str:
    """Give the time that each side had as this turn began."""
    if not (game.clock and game.clock.banks and game.turn):
        return ""
    left = {game.turn: game.clock.banks.mover, game.turn.other: game.clock.banks.waiting}
    return "⏱️ " + facts(*(f"{side} **{_minutes(left[side])}**" for side in Side))


def running_score(game: Match) -> str:
    if game.series_length == game.number_in_series == 1:
        return ""
    score = facts(
        *(f"{names.of_side(game, side)} **{_points(game.halves(side))}**" for side in Side)
    )
    if game.series_length == 1:
        return _("So far: {scores}").format(scores=score)
    if game.ending and not game.series_goes_on:
        return _("**The series is over:** {scores}").format(scores=score)
    return _("Game {number} of {total}: {scores}").format(
        number=game.number_in_series, total=game.series_length, scores=score
    )


def going_on(game: Match) -> str:
    if game.go_on_by is None or game.next_game_id:
        return ""
    tapped = game.goes_on and _("{name} wants another game.").format(
        name=names.subject(game, game.goes_on)
    )
    limit = _("The next game begins once you have both tapped for it. That offer ends {when}.")
    return sentences(tapped, limit.format(when=countdown(game.go_on_by)))


def _timing(terms: Terms) -> str:
    """A pace with a bank is known by its figures, in every language."""
    pace = PACES[terms.pace]() if terms.pace in PACES else terms.pace
    series = counted("{count} game", "{count} games", terms.games)
    return facts(pace, series if terms.games > 1 else None)


def _minutes(left: timedelta) -> str:
    minutes, seconds = divmod(int(left.total_seconds()), 60)
    return f"{minutes}:{seconds:02}"


def _points(halves: int) -> str:
    return f"{halves // 2 if halves != 1 else ''}{'½' * (halves % 2)}"
