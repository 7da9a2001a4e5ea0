"""The export, read back as a CSV, against the count."""

import csv
import io
from datetime import date

from bot.features.league.play import export
from bot.features.league.wording import spreadsheet
from tests.month.names import CELLS
from tests.month.stage import SERVER

_FILE_LIMIT = 10 * 2**20


async def check(services, count, compare):
    file = spreadsheet.results(
        await export.results(services, SERVER, date.min, date.max, _FILE_LIMIT)
    )
    rows = csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline=""), strict=True)
    compare.rows("export_rows", "every date", rows, _expected(count))


def _expected(count):
    places = {
        (day, row.member_id): row.rank
        for day in {result.day for result in count.results}
        for row in count.table(day, day)
    }

    def place(result):
        return places.get((result.day, result.member_id))

    def order(result):
        return result.day, result.is_disqualified, place(result) or 0, result.member_id

    for result in sorted(count.results, key=order):
        yield {
            "date": result.day.isoformat(),
            "game": "ultimate",
            "member_id": f"'{result.member_id}",
            "name": CELLS[count.names[result.member_id]],
            "outcome": result.outcome,
            "score": str(result.score),
            "place": str(place(result) or ""),
            "moves_held_out": str(result.held_out),
            "boards_taken": str(result.taken),
            "boards_lost": str(result.lost),
            "disqualified": "yes" if result.is_disqualified else "no",
            "twos_made": "",
            "twos_allowed": "",
        }
