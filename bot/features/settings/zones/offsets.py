"""Handles fixed offsets from UTC, as people type and read them."""

import re

from bot.features.settings.zones.meaning import Meaning
from bot.game.store.zones import at_offset

# The Daily's moves go public once UTC−12 has finished with them (`days.public_from`).
ACCEPTED = range(-12 * 60, 14 * 60 + 1, 15)
_IN_USE = (
    *ACCEPTED[::4],
    *(round(hours * 60) for hours in (-9.5, -3.5, -2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5)),
    *(round(hours * 60) for hours in (10.5, 12.75, 13.75)),
)
_BEGINNING = re.compile(r"\(?(?:utc|gmt)? ?([+-]) ?")
_AMOUNT = re.compile(
    r"(\d\d?)(?:[:.,h ]?(00|15|30|45)|[.,](0|25|50?|75))? ?(?:h|hrs|hours?)?(?: ?(?:utc|gmt))?\)?"
)
_BESIDE_A_NAME = re.compile(r"(?<![/\w])\(?(?:utc|gmt) ?[+-] ?[\d:.]+\)?")


def looks_like_one(text: str) -> bool:
    return _BEGINNING.match(text) is not None


def split(text: str) -> tuple[str, str]:
    """Part a name from any offset that stands beside it, as in "est (utc-5)"."""
    found = _BESIDE_A_NAME.search(text)
    if found is None or read(text):
        return text, ""
    return text.replace(found[0], "").strip(" ,-/()"), found[0]


def read(text: str) -> list[Meaning]:
    """Both 5.30 and 5.5 are five and a half hours, since no offset is 18 or 5 minutes past."""
    beginning = _BEGINNING.match(text)
    amount = beginning and _AMOUNT.fullmatch(text, beginning.end())
    if not (beginning and amount):
        return []
    hours, minutes, decimals = amount.groups("0")
    size = int(hours) * 60 + int(minutes) + round(float(f"0.{decimals}") * 60)
    offset = -size if beginning[1] == "-" else size
    return [_meaning(offset)] if offset in ACCEPTED else []


def completions(text: str) -> list[Meaning]:
    beginning = _BEGINNING.match(text)
    if not beginning:
        return []
    sign = beginning[1].replace("-", "−")
    start = f"UTC{sign}{text[beginning.end() :].lstrip('0')}"
    return [_meaning(each) for each in sorted(_IN_USE, key=abs) if label(each).startswith(start)]


def label(offset: int) -> str:
    if offset == 0:
        return "UTC"
    hours, minutes = divmod(abs(offset), 60)
    whole_hours = f"UTC{'−' if offset < 0 else '+'}{hours}"
    return f"{whole_hours}:{minutes}" if minutes else whole_hours


def _meaning(offset: int) -> Meaning:
    return Meaning(label(offset), at_offset(offset).key)
