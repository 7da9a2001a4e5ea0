"""Holds the words in and around the entanglement graph."""

from bot.language import _, listed, npgettext, pgettext, series
from bot.language.markup import sentences
from bot.language.pictures import LONGEST_ALT, Caption, shortened
from bot.rules import Quantum, mark_name


def key(position: Quantum) -> str:
    """Return the message that goes with the picture."""
    if not position.quantum_marks:
        return _("**The entanglement graph.** There are no quantum marks, so it is empty.")
    how_to_read = _(
        "**The entanglement graph.** Each box with a coordinate is a square. "
        "Each numbered chip is a quantum mark, linked to its two squares."
    )
    cycle = _("The cycle is drawn in thick gold.")
    return f"{how_to_read}\n{cycle}" if position.cycle else how_to_read


def caption(position: Quantum) -> Caption:
    title, count = pgettext("picture", "Entanglement"), len(position.quantum_marks)
    if position.cycle:
        note = npgettext(
            "picture",
            "{count} quantum mark, cycle of {length}",
            "{count} quantum marks, cycle of {length}",
            count,
        )
    else:
        note = npgettext("picture", "{count} quantum mark", "{count} quantum marks", count)
    return Caption(title, note.format(count=count, length=len(position.cycle)) if count else "")


def nothing_entangled() -> str:
    return pgettext("picture", "No square is entangled.")


def also_linked() -> str:
    # Translators: a square is drawn before these words, and a list of squares below them.
    return pgettext("picture", "is also linked to")


def alt_text(position: Quantum) -> str:
    marks = position.quantum_marks
    if not marks:
        return _("The entanglement graph is empty: there are no quantum marks.")
    links = series(f"{mark_name(number)} {one} {another}" for number, (one, another) in marks)
    text = _("The entanglement graph. Each mark links two squares: {links}.").format(links=links)
    if position.cycle:
        numbers = listed(mark.number for mark in position.cycle)
        text = sentences(text, _("The cycle is marks {numbers}.").format(numbers=numbers))
    return shortened(text, LONGEST_ALT)
