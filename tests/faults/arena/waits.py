"""How long members waited: for a tap's answer, and for their next game."""

from typing import NamedTuple

LONGEST_WAIT_SECONDS = 15
SECONDS_TO_LEAVE = 10


class Wait(NamedTuple):
    since: float
    until: float
    member: int


def judge_taps(arena):
    """A tap that a kill cut off, within the time allowed for it, is not late."""
    allowed, tried = arena.hub.seconds_to_answer, arena.findings.tried
    for at, action, asked in arena.crowd.taps:
        if asked.acknowledged_at:
            tried["arena_taps"] += 1
            milliseconds = round(1000 * (asked.acknowledged_at - asked.asked_at))
            tried["arena_slowest_tap_ms"] = max(tried["arena_slowest_tap_ms"], milliseconds)
        elif not any(sent_at - allowed <= at <= dead_at for sent_at, dead_at in arena.kills):
            arena.findings.note("late", f"arena: {action} at {at - arena.starts_at:.2f} s")


def judge_waits(arena):
    """A wait counts while the bot is up and anyone else is waiting, even their last opponent."""
    waits = sorted(wait for member in arena.spectator.members for wait in _waits_of(arena, member))
    counted = [_seconds_with_company(arena, wait, waits) for wait in waits]
    for wait, seconds in zip(waits, counted, strict=True):
        if seconds > LONGEST_WAIT_SECONDS:
            began = wait.since - arena.starts_at
            detail = f"arena: {wait.member} for {seconds:.1f} s, from {began:.0f} s"
            arena.findings.note("left_waiting", detail)
    if waits:
        tried = arena.findings.tried
        tried["arena_median_wait_s"] = round(sorted(counted)[len(counted) // 2], 1)
        tried["arena_longest_wait_s"] = round(max(counted), 1)
        tried["arena_longest_wait_by_the_clock_s"] = round(max(w.until - w.since for w in waits), 1)


def _waits_of(arena, member):
    """From joining, or ten seconds after a result, until their next board or the end."""
    games = arena.spectator.games_of[member]
    freed = [
        game.ended_at + SECONDS_TO_LEAVE
        for game in games
        if game.result and game.absentee != member
    ]
    for freed_at in arena.crowd.confirmed_at[member] + freed:
        since = max(freed_at, arena.starts_at)
        unfinished = (game for game in games if not game.result or game.ended_at > since)
        until = min([arena.ends_at, *(game.shown_at for game in unfinished)])
        if since < until:
            yield Wait(since, until, member)


def _seconds_with_company(arena, wait, waits):
    """`waits` are in the order in which they began."""
    seconds, counted_to = 0, wait.since
    for other in waits:
        since, until = max(other.since, counted_to), min(other.until, wait.until)
        if other.member != wait.member and since < until:
            seconds += arena.seconds_up(since, until)
            counted_to = until
    return seconds
