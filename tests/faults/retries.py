"""Once its players have stopped, the bot must stop calling about their room."""

import asyncio
import time
from collections import Counter

from tests.faults.witness import QUIET_SECONDS
from tests.loopback.launcher import AWAY

_MOST_CALLS = 25
_MOST_ROUNDS_OF_A_REFUSAL = 2
"""The interaction's own try, and the queue's. A match's ping, which comes later, has one more."""
_SECONDS_BETWEEN_ROUNDS = 3
_SECONDS_TO_SETTLE = 90


async def falls_quiet(table, findings, quiet_seconds):
    began, pings_later = time.perf_counter(), _has_a_later_ping(table)
    settled_by = began + _SECONDS_TO_SETTLE + QUIET_SECONDS * pings_later
    while True:
        calls = [call for call in table.room.calls if call.at > began]
        last = calls[-1].at if calls else began
        insists = _most_rounds(calls) > _MOST_ROUNDS_OF_A_REFUSAL + pings_later
        if len(calls) > _MOST_CALLS or last > settled_by or insists:
            made = Counter(f"{call.route} {call.status}" for call in calls)
            findings.note("endless_retries", f"{table.label}: {dict(made)}")
            return
        if time.perf_counter() > last + quiet_seconds:
            return
        await asyncio.sleep(0.5)


def _has_a_later_ping(table):
    return table.command == "challenge" and table.options.get("pace") != AWAY


def _most_rounds(calls):
    rounds, last = Counter(), {}
    for call in calls:
        if call.status in (400, 401, 403, 404):
            same = call.route, call.path
            rounds[same] += call.at > last.get(same, 0) + _SECONDS_BETWEEN_ROUNDS
            last[same] = call.at
    return max(rounds.values(), default=0)
