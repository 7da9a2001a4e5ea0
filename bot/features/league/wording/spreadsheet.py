"""Writes the Daily's results as a CSV that Excel and LibreOffice open as it is.

It is always English.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from babel import Locale, localedata
from babel.numbers import get_decimal_symbol

from bot.features.league.model.league import ExportedResult
from bot.game.model.game import Ending
from bot.language.markup import one_line
from bot.rules import FAMILIES
from bot.rules.ultimate import DRAW_POINTS

_HEADERS = (
    *("date", "game", "member_id", "name", "outcome", "score", "place"),
    *("moves_held_out", "boards_taken", "boards_lost", "disqualified"),
    *("twos_made", "twos_allowed"),
)
_OUTCOMES = {0: "loss", DRAW_POINTS: "draw"}
_BLANKS = [None, None]
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_READ_AS_TEXT = re.compile(
    rf"[-=+@'\d.,(#]|\w{{0,2}}[$¢-¥₠-⃀]|(true|false)$|({_MONTHS})[a-z]*\W*\d", re.I
)
"""This matches a formula, a number, a price, a date, a truth value or an error."""
_OTHER_SEPARATOR = {",": ";", ";": ","}


def separators(locales: Iterable[str]) -> str:
    """Excel expects a semicolon wherever decimals have a comma. The locales are Discord's."""
    known = (Locale.parse(each, sep="-") for each in locales if localedata.exists(each[:2]))
    return ",;" if "," in map(get_decimal_symbol, known) else ","


def results(found: Iterable[ExportedResult], separator: str = ",") -> bytes:
    file = io.StringIO(newline="")
    writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_HEADERS)
    as_text = cache(_as_text)  # Each name comes up many times.
    writer.writerows(_row(each, as_text(each.name, separator)) for each in found)
    return file.getvalue().encode("utf-8-sig")  # Excel needs the mark to read it as UTF-8.


def _row(result: ExportedResult, name: str) -> tuple[object, ...]:
    day, family, player_id, _, ending, score, place, held_out, *gains = result
    outcome = _OUTCOMES.get(score, "win") if ending == Ending.PLAYED_OUT else ending
    boards, twos = (gains, _BLANKS) if family == FAMILIES[0] else (_BLANKS, gains)
    # As a number, an id would keep only its first 15 digits.
    member = f"'{player_id}", name
    is_disqualified = "no" if place else "yes"
    return day, family, *member, outcome, score, place, held_out, *boards, is_disqualified, *twos


def _as_text(written: str, separator: str) -> str:
    """An Excel that expects the other separator ends a cell there, and may find a formula next."""
    before_a_formula = rf"(?<={_OTHER_SEPARATOR[separator]})(?=[\s\"]*[-=+@])"
    text = re.sub(before_a_formula, "'", one_line(written))
    return f"'{text}" if _NOT_READ_AS_TEXT.match(unicodedata.normalize("NFKC", text)) else text
