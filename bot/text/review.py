"""A review and a replay."""

from functools import partial

from bot.model.game import Game
from bot.model.review import Moment, Review
from bot.rules import Side
from bot.text import names
from bot.text.families import wording
from bot.text.language import N_, _, pgettext
from bot.text.markup import facts, lines, sentences, small
from bot.text.results import verdict
from bot.text.titles import heading

UNKNOWN_GAME = N_("I don't know that game. Pick one from the list, or leave `match` out.")
NO_GAMES = N_("You have no finished game to review yet. Play one with `/ultimate`.")

_CLEARLY = 0.7
_SOMEWHAT = 0.25
# By the result with best play, before the move and after it.
_EXACT_MISTAKES = {
    (1, 0): N_("This turned a win into a draw. **{move}** keeps the win."),
    (1, -1): N_("This turned a win into a loss. **{move}** keeps the win."),
    (0, -1): N_("This turned a draw into a loss. **{move}** keeps the draw."),
}


def overview(game: Game, review: Review) -> str:
    mistakes = [
        f"`{rank}` {_mistake(game, each, exact=review.exact)}"
        for rank, each in enumerate(review.moments, 1)
    ]
    quiet = _("I found no single big mistake.")
    certainty = _("These are the computer's estimates, not certainties.")
    if review.exact:
        quiet = _("No move changed the result.")
        certainty = _("This game is solved, so these verdicts are exact.")
    hurried = _("I was short of time for this one. Open it again later for a closer look.")
    return lines(
        facts(pgettext("heading", "**Review**"), heading(game, public=True)),
        verdict(game, public=True),
        *(mistakes or [quiet]),
        small(certainty),
        small(hurried) if review.hurried else None,
    )


def moment(game: Game, review: Review, rank: int) -> str:
    mistake = _mistake(game, review.moments[rank - 1], exact=review.exact)
    return sentences(_("**Moment {number}.**").format(number=rank), mistake)


def step(game: Game, review: Review, number: int) -> str:
    position = wording(review.positions[number])
    played = position.last_deed(partial(names.subject, game)) or _("The empty grid.")
    return lines(
        sentences(position.step_heading(game.position.move_number), played),
        verdict(game, public=True)
        if number == len(review.positions) - 1
        else _prospects(review.values[number], exact=review.exact),
    )


def replay(game: Game) -> str:
    return lines(
        facts(pgettext("heading", "**Replay**"), heading(game, public=True)),
        verdict(game, public=True),
        f"```{game.position.record}```",
    )


def _mistake(game: Game, moment: Moment, *, exact: bool) -> str:
    assert moment.position.turn
    name = names.subject(game, moment.position.turn)
    played = wording(moment.position).review_move(moment.played, name)
    before, after = moment.value_before, moment.value_after
    if exact:
        return sentences(played, _EXACT_MISTAKES[round(before), round(after)](move=moment.better))
    # Translators: {before} and {after} are outlooks, and each {share} is a percentage.
    estimate = _(
        "That probably went from {before} to {after} (about {share_before} to {share_after}). "
        "**{move}** looks better."
    ).format(
        before=_outlook(before),
        after=_outlook(after),
        share_before=_share(before),
        share_after=_share(after),
        move=moment.better,
    )
    return sentences(played, estimate)


def _prospects(value: float, *, exact: bool) -> str:
    if exact:
        sentence = (
            _("With best play, {side} wins.") if value else _("With best play, it is a draw.")
        )
    elif abs(value) < _SOMEWHAT:
        sentence = _("The game looks about level.")
    elif abs(value) < _CLEARLY:
        sentence = _("{side} looks better: about {share}.")
    else:
        sentence = _("{side} looks winning: about {share}.")
    return sentence.format(side=Side.X if value > 0 else Side.O, share=_share(abs(value)))


def _outlook(value: float) -> str:
    if abs(value) < _SOMEWHAT:
        return pgettext("outlook", "level")
    if abs(value) < _CLEARLY:
        return pgettext("outlook", "better") if value > 0 else pgettext("outlook", "worse")
    return pgettext("outlook", "winning") if value > 0 else pgettext("outlook", "losing")


def _share(value: float) -> str:
    """The expected result, with a draw as half, to the nearest 5%."""
    return f"{round((value + 1) * 10) * 5}%"
