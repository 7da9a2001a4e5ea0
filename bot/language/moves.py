"""Says why a move or a record was not accepted."""

from bot.language import N_, Phrase, _
from bot.language.families import wording
from bot.language.markup import sentences
from bot.rules import MoveError
from bot.rules.errors import CommonFault, Fault

_COMMON_FAULTS: dict[Fault, Phrase] = {
    # Translators: a record is a game written down, like "ultimate e5 d4".
    CommonFault.UNKNOWN_VARIANT: N_("A record starts with the game's name: {variants}."),
    CommonFault.NOT_A_SQUARE: N_("A square is a column letter and a row number, like b2."),
    CommonFault.NOT_A_MOVE: N_("That doesn't read as a move."),
    CommonFault.SEVERAL_READINGS: N_("That could mean more than one move."),
    CommonFault.DOUBTFUL_LETTER: N_(
        "That Cyrillic letter could stand for more than one column, so use a Latin one."
    ),
    CommonFault.OFF_GRID: N_("{square} is off the grid, which runs from a1 to {corner}."),
    CommonFault.NO_MOVES_IN_LINK: N_(
        "I never open links, and that one has no moves in it. Paste the moves themselves."
    ),
    CommonFault.GAME_OVER: N_("The game is over."),
}


def explain(error: MoveError) -> str:
    """Say what was wrong, and what would work. It never repeats raw input."""
    explanation = _explain_fault(error)
    if error.number_in_record is None:
        return explanation
    # Translators: {explanation} is one or two whole sentences.
    return _("Move {number} of the record: {explanation}").format(
        number=error.number_in_record, explanation=explanation
    )


def _explain_fault(error: MoveError) -> str:
    if error.fault not in _COMMON_FAULTS:
        return wording(error.position).explain(error)
    fault = _COMMON_FAULTS[error.fault](**error.facts)
    return sentences(fault, error.position and wording(error.position).how_to_type())
