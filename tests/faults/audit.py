"""Compares what players saw and did with what the database holds."""

from collections import Counter

from bot.rules import history, read_record

_DAILY_OPENING = 4


class Findings:
    FAULTS = (
        "lost",
        "stuck",
        "doubled",
        "counted_twice",
        "corrupt",
        "endless_retries",
        "misbehaved",
    )

    def __init__(self):
        self.faults = set()
        self.tried = Counter()
        self.audited = set()

    def note(self, kind, detail):
        if (kind, detail) not in self.faults:
            self.faults.add((kind, detail))
            print(f"{kind}: {detail}", flush=True)

    def summary(self):
        found = Counter(kind for kind, _ in self.faults)
        return {"kills": 0, **self.tried} | {kind: found[kind] for kind in self.FAULTS}


def audit(bot, tables, findings):
    if bot.sql("PRAGMA integrity_check") != [("ok",)]:
        findings.note("corrupt", "the integrity check failed")
    stored = {row[0]: row[1:] for row in bot.sql("SELECT id, record, kind, x_id FROM games")}
    for table in tables:
        for game_id, records in table.shown.items():
            record = stored.get(game_id, [""])[0]
            for shown in records:
                if not f"{record} ".startswith(f"{shown} "):
                    findings.note("lost", f"{shown!r} was shown, and {record!r} is stored")
            if game_id in stored:
                _check_each_move_was_asked_for(table, game_id, *stored[game_id], findings)
    for query in _COUNTED_TWICE:
        for row in bot.sql(query):
            findings.note("counted_twice", str(row))


def _check_each_move_was_asked_for(table, game_id, record, kind, x_id, findings):
    if (game_id, record) in findings.audited:
        return
    findings.audited.add((game_id, record))
    positions = list(history(read_record(record)))
    for number in range(_DAILY_OPENING if kind == "daily" else 0, len(positions) - 1):
        is_human = kind == "match" or (positions[number].turn == "X") == bool(x_id)
        if is_human and positions[number + 1].record not in table.tapped[game_id]:
            findings.note("doubled", f"nobody asked for {positions[number + 1].record!r}")


_COUNTED_TWICE = (
    """SELECT 'rating', server_id, family, player_id, sum(games) AS difference FROM (
        SELECT server_id, family, player_id, games FROM ratings
        UNION ALL
        SELECT server_id, rtrim(name, '345678'), side.value, -1
        FROM games, json_each(json_array(x_id, o_id)) AS side
        WHERE rated AND ending != 'aborted'
    ) GROUP BY server_id, family, player_id HAVING difference != 0""",
    """SELECT 'score', player_id, sum(score), sum(days) FROM (
        SELECT player_id, score, days FROM totals WHERE period = 'all'
        UNION ALL
        SELECT x_id, -score, -1 FROM games WHERE kind = 'daily' AND ending IS NOT NULL
    ) GROUP BY player_id HAVING sum(score) != 0 OR sum(days) != 0""",
)
