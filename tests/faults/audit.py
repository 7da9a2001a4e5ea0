"""Compares what players saw and did with what the database holds."""

import asyncio
import json
import time

from bot.rules import history, read_record
from tests.loopback.hub import until
from tests.loopback.model import BOT_ID, LOADING, PRIVATE
from tests.loopback.table import answered, claim_of, pad_on

_DAILY_OPENING = 4
_SECONDS_TO_MEND = 3
_CALLS_QUOTED = 6


def audit(bot, tables, findings):
    if bot.sql("PRAGMA integrity_check") != [("ok",)]:
        findings.note("corrupt", "the integrity check failed")
    for query in _COUNTED_TWICE:
        for row in bot.sql(query):
            findings.note("counted_twice", str(row))
    for table in tables:
        audit_moves(bot, table, findings)
        audit_messages(bot, table, findings)


def audit_moves(bot, table, findings):
    query = "SELECT id, record, kind, x_id FROM games WHERE id IN (SELECT value FROM json_each(?))"
    stored = {row[0]: row[1:] for row in bot.sql(query, json.dumps(list(table.shown)))}
    for game_id, records in table.shown.items():
        record = stored.get(game_id, [""])[0]
        for shown in records:
            if not f"{record} ".startswith(f"{shown} "):
                findings.note("lost", f"game {game_id} showed {shown!r}, which is not stored")
        if game_id in stored:
            _check_each_move_was_asked_for(table, game_id, *stored[game_id], findings)


async def catches_up(bot, table, findings, patience):
    """Each public game must come to one board, and a summary, that are up to date.

    It must do so unaided wherever the bot can post.
    """
    deadline, tapped_for = time.perf_counter() + patience, None
    while (fault := out_of_step(bot, table)) and time.perf_counter() < deadline:
        if not table.room.place.has_bot and fault != tapped_for:
            await _tap_whatever_is_behind(bot, table, patience)
            tapped_for = fault
        await asyncio.sleep(0.2)
    if not fault:
        return True
    kind, detail = fault
    calls = [f"{call.route} {call.status}" for call in table.room.calls][-_CALLS_QUOTED:]
    findings.note(kind, f"{table.label}: {detail}, after {', '.join(calls)}")
    return False


async def _tap_whatever_is_behind(bot, table, patience):
    """Once each, oldest first, since only a tap brings a token that reaches the message."""
    for message in list(table.room.messages.values()):
        if not out_of_step(bot, table):
            return
        if message.id not in table.room.messages:
            continue
        if accept := message.tap_for("accept"):
            asked = await table.hub.tap(table.friend, message, accept)
        elif pad_on(message):
            asked, _ = await table.tap_pad(message)
        else:
            continue
        await answered(asked, patience)
        await until(lambda: not out_of_step(bot, table), _SECONDS_TO_MEND, every=0.2)
    if table.command != "challenge" and not table.board and out_of_step(bot, table):
        await table.hub.command(table.player, table.channel, "board")  # Its first never came.


def out_of_step(bot, table):
    query = """
        SELECT id, revision, ending, summary_id FROM games JOIN boards ON game_id = id
        WHERE home_id = ? AND kind != 'daily'"""
    boards = table.boards
    for game_id, revision, ending, summary_id in bot.sql(query, table.channel.id):
        own = [board for board in boards if claim_of(board)[0] == game_id]
        live = [claim_of(board)[1] for board in own if board.tap_for("resign")]
        current = [board for board in own if claim_of(board)[1] == revision]
        state = f"game {game_id} is at {revision} ({ending or 'open'})"
        if len(set(current) - table.cut_off) > 1:
            return "sent_twice", f"{state}, and has {len(current)} boards that show it"
        if not current or live != ([] if ending else [revision]):
            return "stuck", f"{state}, and its live boards are at {live}"
        summary = table.room.messages.get(summary_id)
        if summary and (summary.taps or (" is playing " in summary.content) == bool(ending)):
            return "stuck", f"{state}, and its summary says {summary.content!r}"
    return None


def audit_messages(bot, table, findings):
    """Nothing is out of order or sent twice. A game that a player has moved breaks this count."""
    for game_id, seen, then in table.steps_back:
        findings.note("out_of_order", f"{table.label}: {game_id} went from {seen} to {then}")
    for news, times in table.news.items():
        if times > 1:
            findings.note("sent_twice", f"{table.label}: more than one ping for {news}")
    room = table.room
    ((games, summaries),) = bot.sql(
        """SELECT count(*), total(kind = 'computer') + max(
            total(kind = 'match'), (SELECT count(*) FROM challenges WHERE channel_id = ?1)
        ) FROM games JOIN boards ON game_id = id WHERE home_id = ?1""",
        room.id,
    )
    own = [m for m in room.messages.values() if m.author_id == BOT_ID]
    posted = [m for m in own if not m.flags & (PRIVATE | LOADING)]
    plain = [m for m in posted if not (m.channel.is_thread or m.record or m.taps)]
    if len(plain) > summaries:
        findings.note("sent_twice", f"{table.label}: a summary too many in {room.id}")
    if sum(message_id in table.hub.channels for message_id in room.messages) > games:
        findings.note("sent_twice", f"{table.label}: a thread too many in {room.id}")


def _check_each_move_was_asked_for(table, game_id, record, kind, x_id, findings):
    if (game_id, record) in findings.audited:
        return
    findings.audited.add((game_id, record))
    positions = list(history(read_record(record)))
    for number in range(_DAILY_OPENING if kind == "daily" else 0, len(positions) - 1):
        if kind != "match" and (positions[number].turn == "X") != bool(x_id):
            continue
        if positions[number + 1].record not in table.tapped[game_id]:
            findings.note("doubled", f"nobody asked for {positions[number + 1].record!r}")
        elif (game_id, number) not in findings.audited:
            findings.audited.add((game_id, number))
            findings.tried["players_moves_stored"] += 1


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
