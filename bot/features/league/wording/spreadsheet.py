"""Writes the Daily's results as a CSV that Excel and LibreOffice open as it is.

It is always English.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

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
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_READ_AS_TEXT = re.compile(
    rf"[-=+@'\d.,(#]|\w{{0,2}}[$¢-¥₠-⃀]|(true|false)$|({_MONTHS})[a-z]*\W*\d", re.I
)
"""This matches a formula, a number, a price, a date, a truth value or an error."""
_FORMULA_AFTER_A_SEMICOLON = re.compile(r"(?<=;)(?=[\s\"]*[-=+@])")
"""Where a decimal comma is used, Excel ends a cell at a semicolon."""


def results(found: Iterable[ExportedResult]) -> bytes:
    file = io.StringIO(newline="")
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_HEADERS)
    writer.writerows(map(_row, found))
    return file.getvalue().encode("utf-8-sig")  # Excel needs the mark to read it as UTF-8.


def _row(result: ExportedResult) -> tuple[object, ...]:
    # As a number, an id would keep only its first 15 digits.
    member = _as_text(str(result.player.id)), _as_text(result.player.name)
    standing = _outcome(result), result.score, result.place
    is_disqualified = "no" if result.place else "yes"
    held_out, *gains = result.tie_break
    boards, twos = (gains if result.family == family else (None, None) for family in FAMILIES)
    rest = held_out, *boards, is_disqualified, *twos
    return str(result.day), result.family, *member, *standing, *rest


def _outcome(result: ExportedResult) -> str:
    if result.ending is not Ending.PLAYED_OUT:
        return result.ending
    return {0: "loss", DRAW_POINTS: "draw"}.get(result.score, "win")


def _as_text(written: str) -> str:
    text = _FORMULA_AFTER_A_SEMICOLON.sub("'", one_line(written))
    return f"'{text}" if _NOT_READ_AS_TEXT.match(unicodedata.normalize("NFKC", text)) else text
