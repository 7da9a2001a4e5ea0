"""Words a review and a replay."""

from functools import partial

from bot.chat.board import results, titles
from bot.chat.words import names
from bot.features.study.model import Moment, PastedRecord, Review, Studied
from bot.language import N_, NP_, _, moves, percentage, pgettext
from bot.language.families import wording
from bot.language.markup import clipped, facts, lines, sentences, small
from bot.rules import Side
from bot.rules.pasted import Pasted

# Translators: shows who was ahead after each move.
CHART = NP_("button", "Chart")
# Translators: goes to the last move of a review.
END = NP_("button", "End")
# Translators: shows one of the mistakes that decided a game.
MOMENT = NP_("button", "Moment {number}")
NEXT_MOVE = NP_("button, for the moves of a review", "Next")
PLAY_FROM_HERE = NP_("button", "Play from here")
PREVIOUS_MOVE = NP_("button, for the moves of a review", "Previous")
# Translators: goes to the first move of a review.
START = NP_("button", "Start")
PAST_THE_DRAW = N_(
    "That record goes on after neither side could win. Here that is a draw, so the review stops "
    "there."
)
_LONGEST_WORD_QUOTED = 20
_CLEARLY = 0.7
_SOMEWHAT = 0.25
# By the result with best play, before the move and after it.
_EXACT_MISTAKES = {
    (1, 0): N_("This turned a win into a draw. **{move}** keeps the win."),
    (1, -1): N_("This turned a win into a loss. **{move}** keeps the win."),
    (0, -1): N_("This turned a draw into a loss. **{move}** keeps the draw."),
}


def overview(game: Studied, review: Review) -> str:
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
        facts(pgettext("heading", "**Review**"), _heading(game)),
        _verdict(game),
        *(mistakes or [quiet]),
        small(certainty),
        small(hurried) if review.hurried else None,
    )


def moment(game: Studied, review: Review, rank: int) -> str:
    mistake = _mistake(game, review.moments[rank - 1], exact=review.exact)
    return sentences(_("**Moment {number}.**").format(number=rank), mistake)


def step(game: Studied, review: Review, number: int) -> str:
    position = wording(review.positions[number])
    played = position.last_deed(partial(_subject, game)) or _("The empty grid.")
    verdict = _verdict(game) if number == len(review.positions) - 1 else ""
    return lines(
        sentences(position.step_heading(game.position.move_number), played),
        verdict or _prospects(review.values[number], exact=review.exact),
    )


def replay(game: Studied) -> str:
    return lines(
        facts(pgettext("heading", "**Replay**"), _heading(game)),
        _verdict(game),
        f"```{game.position.record}```",
    )


def caption(game: Studied) -> str | None:
    return None if isinstance(game, PastedRecord) else results.caption(game)


def bad_record(record: Pasted) -> str:
    """Its words have been tidied, so they hold no backtick."""
    assert record.error
    if not record.unplayed:
        return moves.explain(record.error)
    word = clipped(record.unplayed[0], _LONGEST_WORD_QUOTED)
    return lines(_("I can't play `{move}`.").format(move=word), moves.explain(record.error))


def _heading(game: Studied) -> str:
    if isinstance(game, PastedRecord):
        return facts(f"**{wording(game.position).title()}**", _("a pasted record"))
    return titles.heading(game, public=True)


def _verdict(game: Studied) -> str:
    """Word the result, or nothing for a record that stops before the end."""
    if isinstance(game, PastedRecord):
        return wording(game.position).result()
    return results.verdict(game, public=True)


def _subject(game: Studied, side: Side) -> str:
    return side if isinstance(game, PastedRecord) else names.subject(game, side)


def _mistake(game: Studied, moment: Moment, *, exact: bool) -> str:
    assert moment.position.turn
    name = _subject(game, moment.position.turn)
    played = wording(moment.position).review_move(moment.played, name)
    before, after = moment.value_before, moment.value_after
    if exact:
        return sentences(played, _EXACT_MISTAKES[round(before), round(after)](move=moment.better))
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
    """Return the expected result, with a draw as half, to the nearest 5%."""
    return percentage(round((value + 1) * 10) / 20)
