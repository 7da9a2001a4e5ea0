"""Words the verdict on a move, and on each side's play."""

from collections import Counter

from bot.features.study.model.review import Grade, GradedMove, Review
from bot.language import N_, NP_, _, percentage, pgettext
from bot.language.families import wording
from bot.language.markup import facts, sentences
from bot.rules import Side

SIGNS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
NAMES = {
    # Translators: these five are verdicts on a move, from the best to the worst.
    Grade.BEST: NP_("a move", "Best move"),
    Grade.GOOD: NP_("a move", "Good move"),
    Grade.INACCURACY: NP_("a move", "Inaccuracy"),
    Grade.MISTAKE: NP_("a move", "Mistake"),
    Grade.BLUNDER: NP_("a move", "Blunder"),
}
_CLEARLY = 0.7
_SOMEWHAT = 0.25

# By the result with best play, before the move and after it.
_EXACT_MISTAKES = {
    (1, 0): N_("This turned a win into a draw. **{move}** keeps the win."),
    (1, -1): N_("This turned a win into a loss. **{move}** keeps the win."),
    (0, -1): N_("This turned a draw into a loss. **{move}** keeps the draw."),
}


def verdict(move: GradedMove) -> str:
    return facts(f"**{NAMES[move.grade]()}**", lesson(move))


def lesson(move: GradedMove) -> str:
    """Say what a move cost, what was better, and why. Nothing, if it was sound."""
    if move.grade <= Grade.GOOD:
        return ""
    before, after = move.value_before, move.value_after
    flaw = wording(move.position).flaw(move.played, move.better, move.reply)
    if move.is_proved:
        return sentences(_EXACT_MISTAKES[round(before), round(after)](move=move.better), flaw)
    changed = _(
        "That probably went from {before} to {after} (about {share_before} to {share_after}). "
        "**{move}** looks better."
    )
    if _outlook(before) == _outlook(after):
        changed = _(
            "That probably went from about {share_before} to {share_after}. **{move}** looks "
            "better."
        )
    estimate = changed.format(
        before=_outlook(before),
        after=_outlook(after),
        share_before=_share(before),
        share_after=_share(after),
        move=move.better,
    )
    return sentences(estimate, flaw)


def accuracy(review: Review, side: Side, name: str) -> str | None:
    if (share := review.accuracy(side)) is None:
        return None
    counts = Counter(move.grade for move in review.moves_of(side))
    return facts(
        _("{name}: **{share}** accuracy").format(name=name, share=percentage(share)),
        *(f"{NAMES[grade]()} ×{counts[grade]}" for grade in reversed(SIGNS) if counts[grade]),
    )


def prospects(value: float, *, exact: bool) -> str:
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
