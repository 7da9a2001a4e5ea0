"""Words a review and a replay."""

from functools import partial

from bot.chat.board import results, titles
from bot.chat.words import names
from bot.features.study.model.review import GradedMove, Review
from bot.features.study.model.studied import PastedRecord, Studied
from bot.features.study.wording import grades, moves
from bot.language import NP_, _, pgettext
from bot.language.families import wording
from bot.language.markup import facts, lines, sentences, small
from bot.rules import Side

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
# Translators: lists the moves of a game, to go to any of them.
MOVES = NP_("button", "Moves")


def overview(game: Studied, review: Review) -> str:
    mistakes = [f"`{rank}` {_mistake(game, each)}" for rank, each in enumerate(review.moments, 1)]
    quiet = _("I found no single big mistake.")
    certainty = _("These are the computer's estimates, not certainties.")
    if review.exact:
        quiet = _("No move changed the result.")
        certainty = _("This game is solved, so these verdicts are exact.")
    hurried = _("I was short of time for this one. Open it again later for a closer look.")
    return lines(
        facts(pgettext("heading", "**Review**"), _heading(game)),
        _verdict(game),
        *(grades.accuracy(review, side, _subject(game, side)) for side in Side),
        *(mistakes or [quiet]),
        f"`{game.position.record}`",
        small(certainty),
        small(hurried) if review.hurried else None,
    )


def moment(game: Studied, review: Review, rank: int) -> str:
    move = review.moments[rank - 1]
    return lines(
        sentences(_("**Moment {number}.**").format(number=rank), _mistake(game, move)),
        wording(move.position).workings(move.played),
    )


def step(game: Studied, review: Review, number: int) -> str:
    position, seen = wording(review.positions[number]), review.verdicts[number]
    played = position.last_deed(partial(_subject, game)) or _("The empty grid.")
    verdict = _verdict(game) if number == len(review.positions) - 1 else ""
    move = review.moves.get(number)
    return lines(
        sentences(position.step_heading(game.position.move_number), played),
        wording(move.position).workings(move.played) if move else None,
        grades.verdict(move) if move else None,
        verdict or grades.prospects(seen.value, exact=seen.exact),
    )


def every_move(game: Studied, review: Review) -> str:
    signs = {number: grades.SIGNS.get(move.grade, "") for number, move in review.moves.items()}
    key = (f"{sign} {grades.NAMES[grade]()}" for grade, sign in grades.SIGNS.items())
    return lines(_heading(game), moves.written_out(game.position, signs), small(facts(*key)))


def replay(game: Studied) -> str:
    return lines(
        facts(pgettext("heading", "**Replay**"), _heading(game)),
        _verdict(game),
        f"```{game.position.record}```",
    )


def caption(game: Studied) -> str | None:
    return None if isinstance(game, PastedRecord) else results.caption(game)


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


def _mistake(game: Studied, move: GradedMove) -> str:
    assert move.position.turn
    played = wording(move.position).review_move(move.played, _subject(game, move.position.turn))
    return sentences(played, grades.lesson(move))
