"""Says why a move in Ultimate was not accepted, and what would work."""

from bot.language import N_, Phrase, _
from bot.language.markup import sentences
from bot.rules import MoveError, Ultimate
from bot.rules.errors import Fault
from bot.rules.ultimate import UltimateFault, board_span

_MISTYPED: dict[Fault, Phrase] = {
    UltimateFault.SEVERAL_SQUARES: N_("A move is a single square."),
    UltimateFault.SEVERAL_LIT_BOARDS: N_(
        "Several boards are lit, so {number} could be in any of them."
    ),
    UltimateFault.NO_SUCH_CELL: N_("A board's squares are numbered 1 to 9."),
    UltimateFault.TWO_NUMBERS: N_(
        "Two numbers could be a row and a column, or a board and a square."
    ),
}
_MISPLACED: dict[Fault, Phrase] = {
    UltimateFault.CLOSED_BOARD: N_("{square} is in a closed board."),
    # Translators: a lit board is one that may be played in. The picture shows it bright.
    UltimateFault.UNLIT_BOARD: N_("{square} is outside the lit board."),
    UltimateFault.OCCUPIED: N_("{square} already holds an {side}."),
}


def explain(position: Ultimate, error: MoveError) -> str:
    if error.fault is UltimateFault.PAIR:
        return _("A move in Ultimate is a single square.")
    if error.fault in _MISTYPED:
        return sentences(_MISTYPED[error.fault](**error.facts), how_to_type(position))
    return sentences(_MISPLACED[error.fault](**error.facts), _where_to_play(position))


def how_to_type(position: Ultimate) -> str:
    """It gives no example, since a player would type it, whatever that move cost."""
    return sentences(_("Type a column letter and a row number."), _where_to_play(position))


def _where_to_play(position: Ultimate) -> str:
    if len(position.lit_boards) > 1:
        return _("Play in any lit board.")
    return _("Play in {span}.").format(span=board_span(position.lit_boards[0]))
