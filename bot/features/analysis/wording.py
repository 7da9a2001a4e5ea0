"""Words an analysis board, and writes its values for the picture."""

from collections.abc import Iterator
from itertools import islice

from bot.ai import Valuation, Worth
from bot.features.analysis.model import Viewpoint
from bot.features.study.wording import moves
from bot.language import N_, NP_, _, pgettext, series
from bot.language.families import wording
from bot.language.markup import facts, lines, member, sentences, small
from bot.pictures import Banner, Figures, Tone
from bot.rules import Move, Pair, Square
from bot.rules.records import position_after

# Translators: returns from a variation to the game as it was.
MAIN_LINE = NP_("button", "Main line")
THINK_LONGER = NP_("button", "Think longer")
HIDE_VALUES = NP_("button", "Hide values")
SHOW_VALUES = NP_("button", "Show values")
PLAY_AS = NP_("menu", "Play as {side}, against…")
CHOOSE_A_COMPUTER = N_("Choose your side and the computer's level.")

_PROVED = {1: ("+", Tone.RIGHT), 0: ("=", Tone.PLAIN), -1: ("\N{MINUS SIGN}", Tone.WRONG)}
_PAIRS_DRAWN = 3
_MOVES_LISTED = 5
_MOVES_IN_ALT_TEXT = 9


def board(view: Viewpoint, tip: str) -> str:
    position, words = view.position, wording(view.position)
    return lines(
        _heading(view),
        sentences(words.step_heading(view.analysis.line.move_number), words.last_deed(str)),
        *_collapses(view),
        words.result() or _("{side} to move.").format(side=position.turn),
        words.instruction(view.selected) if view.selected else None,
        *(_values(view, view.valuation) if view.valuation else ()),
        small(tip),
        view.note,
    )


def every_move(view: Viewpoint) -> str:
    line = view.analysis.line
    return lines(_heading(view), moves.written_out(line, {view.at: " ◀"}), f"`{line.record}`")


def banner(view: Viewpoint) -> Banner | None:
    """On a phone, this is all the text that is in view with the pad."""
    if view.valuation is None:
        return None
    if _has_whole_pairs(view):
        return Banner(facts(*_listed(view.valuation, _PAIRS_DRAWN)))
    return Banner(_best_line(view.valuation))


def figures(view: Viewpoint) -> Figures | None:
    """Until a pair's first square is chosen, only the best few pairs are written."""
    if view.valuation is None:
        return None
    shown = islice(view.valuation.worths.items(), _PAIRS_DRAWN if _has_whole_pairs(view) else None)
    by_square = {
        square: worth for move, worth in [*shown][::-1] for square in _to_tap(move, view.selected)
    }
    leading = _to_tap(view.valuation.line[0], view.selected)
    return Figures(
        {square: _figure(worth) for square, worth in by_square.items()},
        leading,
        _best_moves(view.valuation, _MOVES_IN_ALT_TEXT),
        {square: _PROVED[round(w.value)][1] for square, w in by_square.items() if w.exact},
    )


def _heading(view: Viewpoint) -> str:
    analysis = view.analysis
    return facts(
        pgettext("heading", "**Analysis**"),
        wording(view.position).title(),
        member(analysis.owner_id) if analysis.is_public else None,
        # Translators: moves that differ from those of the game.
        _("a variation") if view.at > analysis.shared_moves else None,
    )


def _collapses(view: Viewpoint) -> Iterator[str]:
    """Explain one that has just been chosen, or both that can be."""
    position, words = view.position, wording(view.position)
    if position.moves:
        yield wording(position_after(position, view.at - 1)).workings(position.moves[-1])
    for move in position.legal_moves[:2]:
        if chain := words.workings(move):
            yield f"> **{move}**: {sentences(chain, wording(position.play(move)).result())}"


def _values(view: Viewpoint, valuation: Valuation) -> Iterator[str]:
    yield _best_moves(valuation, _MOVES_LISTED)
    yield _best_line(valuation)
    key = _(
        "A number is {side}'s expected score out of 100. + is a proved win, = a proved draw and "
        "− a proved loss."
    )
    yield small(key.format(side=view.position.turn))


def _best_line(valuation: Valuation) -> str:
    return pgettext("banner", "Best line: {moves}").format(moves=" ".join(map(str, valuation.line)))


def _best_moves(valuation: Valuation, most: int) -> str:
    return _("Best moves: {moves}.").format(moves=series(_listed(valuation, most)))


def _listed(valuation: Valuation, most: int) -> list[str]:
    return [f"{move} ({_figure(worth)})" for move, worth in islice(valuation.worths.items(), most)]


def _figure(worth: Worth) -> str:
    estimate = min(99, max(1, round(100 * worth.score)))
    return _PROVED[round(worth.value)][0] if worth.exact else str(estimate)


def _has_whole_pairs(view: Viewpoint) -> bool:
    assert view.valuation
    return isinstance(view.valuation.line[0], Pair) and view.selected is None


def _to_tap(move: Move, selected: Square | None) -> tuple[Square, ...]:
    return (move.twin_of(selected),) if isinstance(move, Pair) and selected else move.squares
