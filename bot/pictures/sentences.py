"""Old names, for callers that do not yet use `bot.text`."""

from collections.abc import Iterable, Iterator

from bot.rules import Position, Quantum, Side
from bot.text import language
from bot.text.families import wording
from bot.text.families.quantum.outcomes import describe_collapse as describe_collapse


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    return language.listed(items, "or" if conjunction == "or" else "standard")


def move_number(position: Position) -> int:
    return position.move_number


def just_collapsed(position: Position) -> bool:
    return isinstance(position, Quantum) and bool(position.just_collapsed)


def describe_last_move(position: Position, who: str) -> str:
    return wording(position).last_deed(lambda _side: who)


def deeds(position: Position) -> Iterator[tuple[Side, str]]:
    return ((side, deed[1:-1]) for side, deed in wording(position).deeds(lambda _side: ""))


def describe_outcome(position: Position) -> str:
    return wording(position).outcome()


def in_words(position: Position, *, stopped: bool = False) -> str:
    return wording(position).in_words(stopped=stopped)
